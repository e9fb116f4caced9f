#include "formats/titanfall/assets/mdl.h"

#include "core/io/byte_reader.h"
#include "formats/titanfall/codec/vectors.h"

#include <map>

namespace trestle::titanfall {
namespace {

constexpr std::int64_t mdlVertexSize = 48;
/// Records may share their data, so a small file could claim any amount.
constexpr std::int64_t mostMdlElements = 4'000'000;
constexpr std::int64_t mostMdlMaterials = 256;

/// Records of one size, by their places in the file.
struct MdlRun {
    std::int64_t first = 0;
    std::int64_t count = 0;
    std::int64_t stride = 0;

    std::int64_t operator[](std::int64_t index) const { return first + index * stride; }
};

/// The count at `base + field` and the offset `gap` bytes after it, which counts from `base`.
MdlRun mdlRun(const ByteReader& file, std::int64_t base, std::int64_t field, std::int64_t stride,
              std::string_view what, std::int64_t gap = 4) {
    const MdlRun run{base + file.read<std::int32_t>(base + field + gap, what),
                     file.read<std::int32_t>(base + field, what), stride};
    if (run.count != 0) {
        file.view(run.first, run.count * stride, what);
    }
    return run;
}

std::string mdlText(const ByteReader& file, std::int64_t offset) {
    constexpr std::size_t longestName = 260;
    const std::string_view rest = asText(file.rest(offset, "a name").bytes()).substr(0, longestName);
    return std::string(rest.substr(0, rest.find('\0')));
}

class MdlReader {
public:
    MdlReader(ByteView bytes, const ModelPartReader& readPart) : mdl_(bytes, "MDL"), readPart_(readPart) {
        if (!asText(bytes).starts_with("IDST")) {
            mdl_.failAt(0, "it is not a model: it does not start with IDST");
        }
        const auto version = mdl_.read<std::int32_t>(4, "the version");
        if (version != 52 && version != 53) {
            mdl_.failAt(4, fmt::format("it has version {}; 52 and 53 are read", version));
        }
        embedsParts_ = version == 53;
        isStatic_ = (mdl_.read<std::uint32_t>(field(156), "the flags") & 0x10) != 0;
    }

    StudioModel read() {
        const MdlRun parts = mdlRun(mdl_, 0, field(236), 16, "the body parts");
        spend(parts.count);
        for (std::int64_t part = 0; part < parts.count; ++part) {
            if (const MdlRun models = mdlRun(mdl_, parts[part], 4, 148, "the models", 8); models.count > 0) {
                addModel(part, models[0]);
            }
        }
        StudioModel model;
        for (auto& [material, mesh] : meshes_) {
            if (!mesh.indices.empty()) {
                mesh.material.name = materialName(material);
                model.meshes.push_back(std::move(mesh));
            }
        }
        const MdlRun folders = mdlRun(mdl_, 0, field(216), 4, "the material folders");
        for (std::int64_t folder = 0; folder < std::min<std::int64_t>(folders.count, 32); ++folder) {
            model.materialFolders.push_back(
                mdlText(mdl_, mdl_.read<std::int32_t>(folders[folder], "a material folder")));
        }
        return model;
    }

private:
    /// Takes its place in version 53.
    std::int64_t field(std::int64_t place) const { return embedsParts_ ? place : place - 4; }

    void spend(std::int64_t elements) {
        spent_ += elements;
        if (spent_ > mostMdlElements) {
            fail("it has more than {} records, vertices and indices, which is the limit", mostMdlElements);
        }
    }

    /// An animated model is stored with Y up and Z ahead, and its animations stand it up.
    Vector3 uprightVector(const std::uint8_t* place) const {
        const Vector3 stored = loadVector(place);
        return isStatic_ ? stored : Vector3(stored.z(), stored.x(), stored.y());
    }

    std::string materialName(std::int64_t material) const {
        const MdlRun textures = mdlRun(mdl_, 0, field(208), embedsParts_ ? 44 : 64, "the materials");
        if (material >= 0 && material < mdl_.read<std::int32_t>(field(224), "the skin's size")) {
            material = mdl_.read<std::int16_t>(
                mdl_.read<std::int32_t>(field(232), "the skins") + 2 * material, "the skin");
        }
        if (material < 0 || material >= textures.count) {
            mdl_.failAt(field(208), fmt::format("a mesh uses material {} of {}", material, textures.count));
        }
        return mdlText(mdl_, textures[material] + mdl_.read<std::int32_t>(textures[material], "its name"));
    }

    ByteReader partOf(std::int64_t place, std::string_view ending, const std::string& name, Bytes& holder) {
        if (embedsParts_) {
            return mdl_.part(mdl_.read<std::int32_t>(place, name), mdl_.read<std::int32_t>(place + 16, name),
                             name);
        }
        holder = readPart_(ending);
        return {holder, name};
    }

    /// A model that holds only animations has no such parts.
    void openParts() {
        vtx_ = partOf(428, ".dx11.vtx", "VTX", vtxFile_);
        const ByteReader vvd = partOf(432, ".vvd", "VVD", vvdFile_);
        if (!asText(vvd.bytes()).starts_with("IDSV")) {
            vvd.failAt(0, "it does not start with IDSV");
        }
        if (const auto version = vtx_.read<std::int32_t>(0, "the version"); version != 7) {
            vtx_.failAt(0, fmt::format("it has version {}; 7 is read", version));
        }
        const std::int64_t first = vvd.read<std::int32_t>(56, "the vertices");
        const auto addRun = [&](std::int64_t start, std::int64_t count) {
            const ByteView run =
                vvd.view(first + start * mdlVertexSize, count * mdlVertexSize, "the vertices");
            spend(count + 1);
            for (std::size_t offset = 0; offset < run.size(); offset += mdlVertexSize) {
                vertices_.push_back(&run[offset]);
            }
        };
        const MdlRun fixUps = mdlRun(vvd, 0, 48, 12, "the fix-ups");
        if (fixUps.count == 0) {
            addRun(0, vvd.read<std::int32_t>(16, "the vertex count"));
        }
        for (std::int64_t index = 0; index < fixUps.count; ++index) {
            addRun(vvd.read<std::int32_t>(fixUps[index] + 4, "a fix-up"),
                   vvd.read<std::int32_t>(fixUps[index] + 8, "a fix-up"));
        }
    }

    void addModel(std::int64_t part, std::int64_t model) {
        const MdlRun meshes = mdlRun(mdl_, model, 72, 116, "the meshes");
        if (meshes.count == 0) {
            return;
        }
        if (vtx_.size() == 0) {
            openParts();
        }
        const auto firstOf = [this](std::int64_t record, std::int64_t stride, std::string_view what) {
            const MdlRun run = mdlRun(vtx_, record, 0, stride, what);
            if (run.count == 0) {
                vtx_.failAt(record, fmt::format("{} are missing", what));
            }
            return run;
        };
        const std::int64_t stripPart = vtx_.read<std::int32_t>(32, "the body parts") + 8 * part;
        const MdlRun stripMeshes =
            firstOf(firstOf(firstOf(stripPart, 8, "the models")[0], 12, "the LODs")[0], 9, "the meshes");
        if (stripMeshes.count != meshes.count) {
            vtx_.failAt(stripPart, fmt::format("it has {} meshes where the MDL has {}", stripMeshes.count,
                                               meshes.count));
        }
        const std::int64_t firstVertex =
            mdl_.read<std::int32_t>(model + 84, "the first vertex") / mdlVertexSize;
        for (std::int64_t index = 0; index < meshes.count; ++index) {
            Mesh& mesh = meshes_[mdl_.read<std::int32_t>(meshes[index], "the material")];
            if (std::ssize(meshes_) > mostMdlMaterials) {
                mdl_.failAt(meshes[index], fmt::format("it uses more than {} materials", mostMdlMaterials));
            }
            const MdlRun groups = mdlRun(vtx_, stripMeshes[index], 0, 33, "the strip groups");
            spend(groups.count + 1);
            for (std::int64_t group = 0; group < groups.count; ++group) {
                addGroup(mesh, groups[group],
                         firstVertex + mdl_.read<std::int32_t>(meshes[index] + 12, "the first vertex"));
            }
        }
    }

    void addGroup(Mesh& mesh, std::int64_t group, std::int64_t firstVertex) {
        const MdlRun corners = mdlRun(vtx_, group, 0, 9, "a group's vertices");
        const MdlRun indices = mdlRun(vtx_, group, 8, 2, "a group's indices");
        spend(corners.count + indices.count);
        const auto base = static_cast<std::uint32_t>(mesh.positions.size());
        for (std::int64_t corner = 0; corner < corners.count; ++corner) {
            const std::int64_t number =
                firstVertex + vtx_.read<std::uint16_t>(corners[corner] + 4, "a vertex");
            if (number < 0 || number >= std::ssize(vertices_)) {
                vtx_.failAt(corners[corner],
                            fmt::format("it uses vertex {} of {}", number, vertices_.size()));
            }
            const std::uint8_t* vertex = vertices_[number];
            mesh.positions.push_back(uprightVector(vertex + 16));
            if (!isUsable(mesh.positions.back())) {
                fail("the position of vertex {} is invalid", number);
            }
            const Vector3 normal = uprightVector(vertex + 28);
            mesh.normals.push_back(isUsable(normal) ? normal : Vector3::UnitZ());
            const Vector2 uv(loadUnchecked<float>(vertex + 40), loadUnchecked<float>(vertex + 44));
            mesh.uvs.push_back(uv.allFinite() ? uv : Vector2::Zero());
        }
        for (std::int64_t first = 0; first + 3 <= indices.count; first += 3) {
            // They are stored clockwise.
            for (const std::int64_t place : {indices[first], indices[first + 2], indices[first + 1]}) {
                const auto index = vtx_.read<std::uint16_t>(place, "an index");
                if (index >= corners.count) {
                    vtx_.failAt(place, fmt::format("a triangle uses vertex {} of {}", index, corners.count));
                }
                mesh.indices.push_back(base + index);
            }
        }
    }

    ByteReader mdl_;
    const ModelPartReader& readPart_;
    bool embedsParts_ = false;
    bool isStatic_ = false;
    Bytes vtxFile_;
    Bytes vvdFile_;
    ByteReader vtx_{{}, "VTX"};
    /// Of LOD 0, in the order in which the meshes number them.
    std::vector<const std::uint8_t*> vertices_;
    /// By column of the skin.
    std::map<std::int64_t, Mesh> meshes_;
    std::int64_t spent_ = 0;
};

} // namespace

StudioModel readMdl(ByteView mdl, const ModelPartReader& readPart) {
    return MdlReader(mdl, readPart).read();
}

} // namespace trestle::titanfall
