#include "formats/exchange/conventions.h"
#include "formats/exchange/export_items.h"
#include "formats/exchange/pictures.h"

#include <Eigen/SVD>
#include <nlohmann/json.hpp>

// Not through Assimp 5.2, whose glTF writer copies its whole buffer for each array, gives an image one clamp
// mode for all materials, and joins a node's materials in a way that breaks a mesh with several nodes.
namespace trestle::exchange {
namespace {

using Gltf = nlohmann::json;

enum GlConstant {
    GlUnsignedShort = 5123,
    GlUnsignedInt = 5125,
    GlFloat = 5126,
    GlRepeat = 10497,
    GlClampToEdge = 33071,
    GlVertexBuffer = 34962,
    GlIndexBuffer = 34963,
};

static_assert(std::endian::native == std::endian::little, "arrays go into the buffer as they are");

template <typename Vector>
Gltf numbersOf(const Vector& vector) {
    return std::vector<float>(vector.data(), vector.data() + vector.size());
}

Gltf quaternionOf(const Matrix3& rotation) {
    return numbersOf(Eigen::Quaternionf(rotation).normalized().coeffs());
}

/// One mesh has one set of colours, so placements that share it get the mean of their light.
Node meanLight(const std::vector<const ExportItem*>& items) {
    const auto mean = [&](auto colorOf) {
        Eigen::Vector3d sum = Eigen::Vector3d::Zero();
        for (const ExportItem* item : items) {
            const Color color = colorOf(item->node);
            sum += Eigen::Vector3d(color.r, color.g, color.b);
        }
        const Eigen::Vector3d rounded = (sum / items.size()).array().round();
        return Color{std::uint8_t(rounded.x()), std::uint8_t(rounded.y()), std::uint8_t(rounded.z())};
    };
    Node light{.color = mean([](const Node& node) { return node.color; })};
    if (std::ranges::all_of(items, [](const ExportItem* item) { return item->node.palette != nullptr; })) {
        Palette palette;
        for (std::size_t slot = 0; slot < palette.size(); ++slot) {
            palette[slot] = mean([slot](const Node& node) { return (*node.palette)[slot]; });
        }
        light.palette = std::make_shared<const Palette>(palette);
    }
    if (std::ranges::all_of(items, [](const ExportItem* item) { return item->node.colorTable != nullptr; })) {
        std::vector<Color> table(items.front()->node.colorTable->size());
        for (std::size_t index = 0; index < table.size(); ++index) {
            table[index] = mean([index](const Node& node) { return (*node.colorTable)[index]; });
        }
        light.colorTable = std::make_shared<const std::vector<Color>>(std::move(table));
    }
    return light;
}

Bytes glbOf(std::string json, ByteView buffer) {
    json.resize(roundUp(json.size(), 4), ' ');
    const std::uint64_t size = 28 + json.size() + buffer.size();
    if (size > UINT32_MAX) {
        fail("a GLB file holds at most 4 GiB; export less, or give a name that ends in .gltf");
    }
    Bytes glb;
    glb.reserve(size);
    append(glb, asBytes("glTF"));
    append<std::uint32_t>(glb, 2);
    append<std::uint32_t>(glb, size);
    append<std::uint32_t>(glb, json.size());
    append(glb, asBytes("JSON"));
    append(glb, asBytes(json));
    append<std::uint32_t>(glb, buffer.size());
    append(glb, asBytes({"BIN\0", 4}));
    append(glb, buffer);
    return glb;
}

class GltfWriter {
public:
    explicit GltfWriter(const ExportJob& job) : job_(job) {
        std::map<const Model*, std::vector<const ExportItem*>> placements;
        for (const ExportItem& item : job.items) {
            if (!item.withEveryLod) {
                placements[item.node.model.get()].push_back(&item);
            }
        }
        std::map<const Model*, std::size_t> meshes;
        for (const ExportItem& item : job.items) {
            if (item.withEveryLod) {
                addEveryLod(item);
                continue;
            }
            const Model& model = *item.node.model;
            const Lod& lod = lodOrLast(model, job.lod);
            const auto [mesh, isNew] = meshes.try_emplace(&model);
            if (isNew) {
                mesh->second = addMesh(meshNames_.take(model.name), lod, meanLight(placements[&model]), item);
            }
            addNode(item.name, mesh->second, item.node.transform);
            triangles_ += lod.triangleCount();
        }
    }

    EncodedModel finish(bool asOneFile) {
        EncodedModel encoded{triangles_, {{job_.fileName, {}}}};
        addMaterials();
        for (auto& [name, png] : materials_.textureFiles(job_.companionStem())) {
            Gltf image{{"name", name.substr(0, name.rfind('.'))}, {"mimeType", "image/png"}};
            if (asOneFile) {
                image["bufferView"] = addView(png);
            } else {
                image["uri"] = name;
                encoded.files.emplace_back(name, std::move(png));
            }
            add("images", std::move(image));
        }
        root_["asset"] = {{"version", "2.0"}, {"generator", "Trestle"}};
        root_["scene"] = add("scenes", {{"nodes", topNodes_}});
        add("buffers", {{"byteLength", buffer_.size()}});
        if (asOneFile) {
            encoded.files.front().second = glbOf(root_.dump(), buffer_);
            return encoded;
        }
        root_["buffers"][0]["uri"] = job_.companionStem() + ".bin";
        encoded.files.emplace_back(job_.companionStem() + ".bin", std::move(buffer_));
        append(encoded.files.front().second, asBytes(root_.dump()));
        return encoded;
    }

private:
    std::size_t add(const char* list, Gltf entry) {
        root_[list].push_back(std::move(entry));
        return root_[list].size() - 1;
    }

    std::size_t addView(ByteView bytes) {
        const std::size_t view =
            add("bufferViews", {{"buffer", 0}, {"byteOffset", buffer_.size()}, {"byteLength", bytes.size()}});
        append(buffer_, bytes);
        padTo(buffer_, 4);
        return view;
    }

    template <typename Item>
    std::size_t addAccessor(const std::vector<Item>& items, const char* type, GlConstant component,
                            GlConstant target = GlVertexBuffer) {
        const std::size_t view =
            addView({reinterpret_cast<const std::uint8_t*>(items.data()), items.size() * sizeof(Item)});
        root_["bufferViews"][view]["target"] = int{target};
        return add("accessors", {{"bufferView", view},
                                 {"componentType", int{component}},
                                 {"count", items.size()},
                                 {"type", type}});
    }

    std::size_t addPositions(const std::vector<Vector3>& positions) {
        Box box;
        for (const Vector3& position : positions) {
            box.extend(position);
        }
        const std::size_t accessor = addAccessor(positions, "VEC3", GlFloat);
        root_["accessors"][accessor]["min"] = numbersOf(box.min());
        root_["accessors"][accessor]["max"] = numbersOf(box.max());
        return accessor;
    }

    std::size_t addColors(const std::vector<Color>& light) {
        static const std::array<std::uint16_t, 256> linear = [] {
            std::array<std::uint16_t, 256> table{};
            for (std::size_t channel = 0; channel < table.size(); ++channel) {
                table[channel] = std::lround(UINT16_MAX * linearFromSrgb(lightFactor(channel)));
            }
            return table;
        }();
        std::vector<std::array<std::uint16_t, 4>> colors;
        colors.reserve(light.size());
        for (const Color color : light) {
            colors.push_back(
                {linear[color.r], linear[color.g], linear[color.b], std::uint16_t(257 * color.a)});
        }
        const std::size_t accessor = addAccessor(colors, "VEC4", GlUnsignedShort);
        root_["accessors"][accessor]["normalized"] = true;
        return accessor;
    }

    Gltf primitiveOf(const Mesh& mesh, bool isSky) {
        Gltf attributes{{"POSITION", addPositions(mesh.positions)}};
        if (!mesh.normals.empty()) {
            attributes["NORMAL"] = addAccessor(mesh.normals, "VEC3", GlFloat);
        }
        if (!mesh.uvs.empty()) {
            attributes["TEXCOORD_0"] = addAccessor(mesh.uvs, "VEC2", GlFloat);
        }
        if (!mesh.colors.empty()) {
            attributes["COLOR_0"] = addColors(mesh.colors);
        }
        Gltf primitive{{"attributes", std::move(attributes)},
                       {"indices", addAccessor(mesh.indices, "SCALAR", GlUnsignedInt, GlIndexBuffer)},
                       {"material", materials_.numberOf(mesh.material, isSky)}};
        if (!mesh.morphDeltas.empty()) {
            primitive["targets"][0]["POSITION"] = addPositions(mesh.morphDeltas);
        }
        return primitive;
    }

    std::size_t addMesh(const std::string& name, const Lod& lod, const Node& light, const ExportItem& item) {
        const bool hasTarget = item.withEveryLod && std::ranges::any_of(lod.meshes, [](const Mesh& mesh) {
                                   return !mesh.morphDeltas.empty();
                               });
        Gltf made{{"name", name}};
        for (const Mesh& mesh : lod.meshes) {
            if (!mesh.indices.empty()) {
                made["primitives"].push_back(primitiveOf(
                    bakedMesh(mesh, light, Affine(job_.axes), job_.morph, hasTarget), item.isSky));
            }
        }
        if (hasTarget) {
            made["weights"][0] = 0;
            made["extras"]["targetNames"][0] = "morph";
        }
        return add("meshes", std::move(made));
    }

    void addEveryLod(const ExportItem& item) {
        for (std::size_t number = 0; number < item.node.model->lods.size(); ++number) {
            const Lod& lod = item.node.model->lods[number];
            const std::string name = number == 0 ? item.name : fmt::format("{}_LOD{}", item.name, number);
            if (lod.triangleCount() > 0) {
                addNode(name, addMesh(name, lod, item.node, item), item.node.transform);
                triangles_ += lod.triangleCount();
            }
        }
    }

    /// A node can turn and scale, but not shear. Any matrix is a turn, a scale and a turn, which two nodes
    /// hold.
    void addNode(const std::string& name, std::size_t mesh, const Affine& placement) {
        const Matrix3 linear = job_.axes * placement.linear() * job_.axes.transpose();
        Vector3 scale = linear.colwise().norm();
        scale.x() *= linear.determinant() < 0 ? -1 : 1;
        Matrix3 turn = linear * scale.cwiseInverse().asDiagonal();
        Gltf node{{"name", name}, {"mesh", mesh}};
        if (!turn.allFinite() || !(turn.transpose() * turn).isIdentity(1e-5F)) {
            const Eigen::JacobiSVD<Matrix3> parts(linear, Eigen::ComputeFullU | Eigen::ComputeFullV);
            const auto signOf = [](const Matrix3& matrix) { return matrix.determinant() < 0 ? -1.0F : 1.0F; };
            const Vector3 outerFlip(signOf(parts.matrixU()), 1, 1);
            const Vector3 innerFlip(signOf(parts.matrixV()), 1, 1);
            turn = parts.matrixU() * outerFlip.asDiagonal();
            scale = parts.singularValues().cwiseProduct(outerFlip).cwiseProduct(innerFlip);
            node["rotation"] = quaternionOf(innerFlip.asDiagonal() * parts.matrixV().transpose());
            const std::size_t inner = add("nodes", std::move(node));
            node = {{"name", "shear_of_" + name}, {"children", Gltf::array({inner})}};
        }
        if (placement.matrix() != Matrix4::Identity()) {
            node["translation"] = numbersOf(Vector3(job_.axes * placement.translation()));
            node["rotation"] = quaternionOf(turn);
            node["scale"] = numbersOf(scale);
        }
        topNodes_.push_back(add("nodes", std::move(node)));
    }

    void addMaterials() {
        for (const MaterialTable::Entry& entry : materials_.entries()) {
            const Material& material = entry.material;
            const auto linear = [](std::uint8_t channel) { return linearFromSrgb(channel / 255.0F); };
            Gltf made{{"name", entry.name}, {"doubleSided", true}};
            Gltf& surface = made["pbrMetallicRoughness"];
            surface["metallicFactor"] = 0;
            if (material.color != Color{255, 255, 255}) {
                surface["baseColorFactor"] = {linear(material.color.r), linear(material.color.g),
                                              linear(material.color.b), 1};
            }
            if (entry.texture) {
                const std::size_t sampler =
                    add("samplers", {{"wrapS", int{material.clampU ? GlClampToEdge : GlRepeat}},
                                     {"wrapT", int{material.clampV ? GlClampToEdge : GlRepeat}}});
                surface["baseColorTexture"]["index"] =
                    add("textures", {{"source", *entry.texture}, {"sampler", sampler}});
            }
            if (entry.isSky) {
                made["alphaMode"] = "BLEND";
            } else if (entry.texture && std::ranges::any_of(material.texture->pixels,
                                                            [](Color pixel) { return pixel.a < 255; })) {
                made["alphaMode"] = "MASK";
                made["alphaCutoff"] = exportedAlphaCutoff;
            }
            add("materials", std::move(made));
        }
    }

    const ExportJob& job_;
    Gltf root_;
    Bytes buffer_;
    std::vector<std::size_t> topNodes_;
    MaterialTable materials_;
    UniqueNames meshNames_;
    std::size_t triangles_ = 0;
};

} // namespace

EncodedModel encodeGltf(const ExportJob& job, bool asOneFile) {
    return GltfWriter(job).finish(asOneFile);
}

} // namespace trestle::exchange
