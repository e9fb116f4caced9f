#include "render/merged_models.h"

#include "core/base/color_set.h"
#include "core/view/detail.h"
#include "core/view/face_style.h"

namespace trestle::render {
namespace {

constexpr std::size_t chunkTriangles = 8192;

bool isFlat(const Layer& layer) {
    return !layer.instanced && !layer.textured && !layer.sky;
}

struct MappedVertex {
    ColoredVertex plain;
    std::array<float, 2> uv;
};

constexpr std::array<AttributeLayout, 3> mappedLayouts{
    {{"position", offsetof(ColoredVertex, position), 3},
     {"color", offsetof(ColoredVertex, color), 4, Qt3DCore::QAttribute::UnsignedByte},
     {"uv", offsetof(MappedVertex, uv), 2}}};

template <typename Vertex>
struct ChunkFaces {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;

    void addFace(std::array<std::size_t, 3> corners, bool mirrored) {
        if (mirrored) {
            std::swap(corners[1], corners[2]);
        }
        indices.insert(indices.end(), corners.begin(), corners.end());
    }
};

struct ChunkGeometry {
    std::function<Qt3DRender::QMaterial*(const Material&)> materialOf;
    ChunkFaces<ColoredVertex> flat = {};
    std::map<Qt3DRender::QMaterial*, ChunkFaces<MappedVertex>> textured = {};
    std::vector<ColoredVertex> lineEnds = {};
    /// Of the node that is being added. merged.frag takes the alpha for how far greying applies.
    std::uint8_t alpha = 255;
    bool mirrored = false;

    /// The faces that no style has recoloured or hidden.
    template <typename Vertex, typename MakeVertex>
    void addPlainFaces(ChunkFaces<Vertex>& faces, const Node& node, const Mesh& mesh, const Color* colors,
                       const MakeVertex& makeVertex) const {
        const std::size_t first = faces.vertices.size();
        const std::size_t indexCount = faces.indices.size();
        const Color plain = plainColor(node, mesh);
        for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
            if (colors == nullptr || colors[i / 3] == plain) {
                faces.addFace(
                    {first + mesh.indices[i], first + mesh.indices[i + 1], first + mesh.indices[i + 2]},
                    mirrored);
            }
        }
        for (std::size_t i = 0; faces.indices.size() > indexCount && i < mesh.positions.size(); ++i) {
            faces.vertices.push_back(
                makeVertex({node.transform * mesh.positions[i], withAlpha(plain, alpha)}, i));
        }
    }

    /// A face with a colour of its own cannot share its corners.
    void addRecoloredFaces(const Node& node, const Mesh& mesh, const Color* colors) {
        const Color plain = plainColor(node, mesh);
        for (std::size_t face = 0; face < mesh.triangleCount(); ++face) {
            if (colors[face].a > 0 && colors[face] != plain) {
                const std::size_t first = flat.vertices.size();
                flat.addFace({first, first + 1, first + 2}, mirrored);
                for (const Vector3& corner : mesh.triangle(face)) {
                    flat.vertices.emplace_back(node.transform * corner, withAlpha(colors[face], alpha));
                }
            }
        }
    }

    void addMesh(const Node& node, const Mesh& mesh, const Color* colors) {
        if (mesh.material.texture && !mesh.uvs.empty()) {
            addPlainFaces(textured[materialOf(mesh.material)], node, mesh, colors,
                          [&](const ColoredVertex& plain, std::size_t index) {
                              return MappedVertex{plain, {mesh.uvs[index].x(), mesh.uvs[index].y()}};
                          });
        } else {
            addPlainFaces(flat, node, mesh, colors,
                          [](const ColoredVertex& plain, std::size_t /*index*/) { return plain; });
        }
        if (colors != nullptr) {
            addRecoloredFaces(node, mesh, colors);
        }
    }

    void addNode(const Node& node, const FaceColors& faceColors, bool spared) {
        for (const Line& line : node.model->lines) {
            lineEnds.emplace_back(node.transform * line.from, line.color);
            lineEnds.emplace_back(node.transform * line.to, line.color);
        }
        if (node.model->lods.empty()) {
            return;
        }
        alpha = spared ? 0 : 255;
        mirrored = node.transform.linear().determinant() < 0;
        std::size_t firstFace = 0;
        for (const Mesh& mesh : node.model->lods[0].meshes) {
            addMesh(node, mesh, faceColors ? faceColors->data() + firstFace : nullptr);
            firstFace += mesh.triangleCount();
        }
    }
};

} // namespace

void MergedModels::update(const Stage& stage, const Camera& camera, bool sparesSelection, FrameStats& stats) {
    adoptNewNodes(stage);
    const Frustum frustum(camera);
    std::vector<Look> looks;
    for (Chunk& chunk : chunks_) {
        const bool layerShown = stage.settings.layerShown[chunk.layer];
        if (layerShown) {
            looks.clear();
            for (const std::size_t node : chunk.nodes) {
                looks.push_back(lookOf(stage, node, chunk.layer, sparesSelection));
            }
            if (looks != chunk.uploaded) {
                chunk.uploaded = looks;
                stats.geometryBytesUploaded += uploadChunk(chunk, stage);
            }
        }
        const bool visible = layerShown && frustum.touches(chunk.bounds);
        chunk.faces.setVisible(visible);
        chunk.lines.setVisible(visible);
        stats.triangles += visible ? chunk.faces.vertexCount() / 3 : 0;
        stats.drawCalls += visible && (chunk.textured.empty() || chunk.faces.vertexCount() > 0) ? 1 : 0;
        for (auto& [material, draw] : chunk.textured) {
            draw.call.setCounts(visible ? draw.count : 0);
            stats.triangles += visible ? draw.count / 3 : 0;
            stats.drawCalls += visible && draw.count > 0 ? 1 : 0;
        }
    }
}

MergedModels::Look MergedModels::lookOf(const Stage& stage, std::size_t node, std::size_t layer,
                                        bool sparesSelection) {
    if (node >= stage.scene().nodes.size() || !stage.isShown(node) ||
        stage.scene().nodes[node].layer != layer) {
        return {};
    }
    const Node& shown = stage.scene().nodes[node];
    return {shown.model, shown.transform.matrix(), shown.color, stage.state(node).faceColors,
            sparesSelection && stage.state(node).selected};
}

void MergedModels::adoptNewNodes(const Stage& stage) {
    const Scene& scene = stage.scene();
    for (std::size_t index = 0; index < scene.nodes.size(); ++index) {
        const Node& node = scene.nodes[index];
        if (!node.model || !stage.settings.layerShown[node.layer] || !isFlat(scene.layers[node.layer])) {
            continue;
        }
        std::vector<bool>& adopted = adopted_[node.layer];
        adopted.resize(std::max(adopted.size(), scene.nodes.size()));
        if (adopted[index]) {
            continue;
        }
        const auto open = openChunks_.find(node.layer);
        if (open == openChunks_.end() || chunks_[open->second].triangles >= chunkTriangles) {
            openChunks_[node.layer] = chunks_.size();
            chunks_.push_back(
                {node.layer,
                 {parent_,
                  Primitive::Triangles,
                  {pipeline_.mergedMaterial(scene.layers[node.layer]), pipeline_.solids}},
                 {parent_, Primitive::Lines, {pipeline_.overlayMaterial(), pipeline_.sceneLines}}});
            if (scene.layers[node.layer].translucent) {
                chunks_.back().faces.setTurn(translucentTurn);
            }
        }
        Chunk& chunk = chunks_[openChunks_[node.layer]];
        chunk.nodes.push_back(index);
        chunk.triangles += node.model->lods.empty() ? 0 : node.model->lods[0].triangleCount();
        adopted[index] = true;
    }
}

std::size_t MergedModels::uploadChunk(Chunk& chunk, const Stage& stage) {
    ChunkGeometry geometry{[&](const Material& material) {
        return materials_.ofMerged(material, stage.scene().layers[chunk.layer]);
    }};
    chunk.bounds.setEmpty();
    for (std::size_t i = 0; i < chunk.nodes.size(); ++i) {
        if (const Look& look = chunk.uploaded[i]; look.model) {
            geometry.addNode(stage.scene().nodes[chunk.nodes[i]], look.faceColors, look.spared);
            chunk.bounds.extend(stage.state(chunk.nodes[i]).bounds);
        }
    }
    std::size_t bytes = chunk.faces.set(geometry.flat.vertices, std::move(geometry.flat.indices)) +
                        chunk.lines.set(geometry.lineEnds);
    for (auto& [material, draw] : chunk.textured) {
        draw.count = 0;
    }
    for (const auto& [material, faces] : geometry.textured) {
        if (!faces.indices.empty()) {
            TexturedDraw& draw = drawFor(chunk, material);
            draw.count = faces.indices.size();
            bytes += upload(*draw.vertices, faces.vertices) + upload(*draw.indices, faces.indices);
        }
    }
    return bytes;
}

MergedModels::TexturedDraw& MergedModels::drawFor(Chunk& chunk, Qt3DRender::QMaterial* material) {
    if (const auto found = chunk.textured.find(material); found != chunk.textured.end()) {
        return found->second;
    }
    TexturedDraw draw{attached(new Qt3DCore::QBuffer, parent_),
                      attached(new Qt3DCore::QBuffer, parent_),
                      {parent_, Primitive::Triangles, {material, pipeline_.solids}}};
    draw.call.addAttributes(draw.vertices, sizeof(MappedVertex), mappedLayouts);
    draw.call.setIndices(draw.indices, 0);
    return chunk.textured.try_emplace(material, draw).first->second;
}

} // namespace trestle::render
