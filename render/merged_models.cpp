#include "render/merged_models.h"

#include "core/view/detail.h"
#include "core/view/face_style.h"

namespace trestle::render {
namespace {

constexpr std::size_t chunkTriangles = 8192;

bool isFlat(const Layer& layer) {
    return !layer.instanced && !layer.textured && !layer.sky;
}

struct ChunkGeometry {
    std::vector<ColoredVertex> vertices;
    std::vector<std::uint32_t> indices;
    std::vector<ColoredVertex> lineEnds;

    void addFace(std::array<std::size_t, 3> corners, bool mirrored) {
        if (mirrored) {
            std::swap(corners[1], corners[2]);
        }
        indices.insert(indices.end(), corners.begin(), corners.end());
    }

    void addMesh(const Node& node, const Mesh& mesh, bool mirrored) {
        const std::size_t first = vertices.size();
        const Color color = plainColor(node, mesh);
        for (const Vector3& position : mesh.positions) {
            vertices.emplace_back(node.transform * position, color);
        }
        for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
            addFace({first + mesh.indices[i], first + mesh.indices[i + 1], first + mesh.indices[i + 2]},
                    mirrored);
        }
    }

    /// A face with a colour of its own cannot share its corners.
    void addStyledMesh(const Node& node, const Mesh& mesh, bool mirrored, const Color* colors) {
        for (std::size_t face = 0; face < mesh.triangleCount(); ++face) {
            if (colors[face].a > 0) {
                addFace({vertices.size(), vertices.size() + 1, vertices.size() + 2}, mirrored);
                for (const Vector3& corner : mesh.triangle(face)) {
                    vertices.emplace_back(node.transform * corner, colors[face]);
                }
            }
        }
    }

    void addNode(const Node& node, const FaceColors& faceColors) {
        for (const Line& line : node.model->lines) {
            lineEnds.emplace_back(node.transform * line.from, line.color);
            lineEnds.emplace_back(node.transform * line.to, line.color);
        }
        if (node.model->lods.empty()) {
            return;
        }
        const bool mirrored = node.transform.linear().determinant() < 0;
        std::size_t firstFace = 0;
        for (const Mesh& mesh : node.model->lods[0].meshes) {
            faceColors ? addStyledMesh(node, mesh, mirrored, faceColors->data() + firstFace)
                       : addMesh(node, mesh, mirrored);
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
        stats.drawCalls += visible ? 1 : 0;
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
    ChunkGeometry geometry;
    chunk.bounds.setEmpty();
    for (std::size_t i = 0; i < chunk.nodes.size(); ++i) {
        if (chunk.uploaded[i].model) {
            const std::size_t first = geometry.vertices.size();
            geometry.addNode(stage.scene().nodes[chunk.nodes[i]], chunk.uploaded[i].faceColors);
            // merged.frag takes the alpha for how far greying applies.
            for (ColoredVertex& vertex : std::span(geometry.vertices).subspan(first)) {
                vertex.color.a = chunk.uploaded[i].spared ? 0 : 255;
            }
            chunk.bounds.extend(stage.state(chunk.nodes[i]).bounds);
        }
    }
    if (geometry.indices.empty()) {
        geometry.vertices.clear();
    }
    return chunk.faces.set(geometry.vertices, std::move(geometry.indices)) +
           chunk.lines.set(geometry.lineEnds);
}

} // namespace trestle::render
