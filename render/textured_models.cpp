#include "render/textured_models.h"

#include "core/view/face_style.h"
#include "render/marks.h"

namespace trestle::render {
namespace {

struct TexturedVertex {
    std::array<float, 3> position{};
    std::array<float, 2> uv{};
    Color color;
};

constexpr std::array<AttributeLayout, 3> texturedLayouts{
    {{"position", offsetof(TexturedVertex, position), 3},
     {"uv", offsetof(TexturedVertex, uv), 2},
     {"color", offsetof(TexturedVertex, color), 4, Qt3DCore::QAttribute::UnsignedByte}}};

void addVertices(std::vector<TexturedVertex>& vertices, const Node& node, const Mesh& mesh) {
    for (std::size_t index = 0; index < mesh.positions.size(); ++index) {
        const Vector3 place = node.transform * mesh.positions[index];
        const Vector2 uv = mesh.uvs.empty() ? Vector2(0, 0) : mesh.uvs[index];
        const Color light = mesh.colors.empty() ? Color{128, 128, 128} : mesh.colors[index];
        vertices.push_back({{place.x(), place.y(), place.z()}, {uv.x(), uv.y()}, product(light, node.color)});
    }
}

bool hasFacesIn(const Node& node, std::size_t layer) {
    return node.layer == layer && node.model && !node.model->lods.empty();
}

} // namespace

void TexturedModels::follow(const Scene& scene) {
    std::erase_if(batches_, [&](const auto& entry) {
        const auto& uploaded = entry.second.nodes;
        std::size_t count = 0;
        for (std::size_t index = 0; index < scene.nodes.size(); ++index) {
            if (const Node& node = scene.nodes[index]; hasFacesIn(node, entry.first)) {
                const auto found = uploaded.find(index);
                if (found == uploaded.end() || found->second.model != node.model ||
                    found->second.transform != node.transform.matrix() || found->second.color != node.color) {
                    return true;
                }
                ++count;
            }
        }
        return count != uploaded.size();
    });
}

void TexturedModels::update(const Stage& stage, std::span<const DrawnNode> drawn, FrameStats& stats) {
    const Scene& scene = stage.scene();
    for (const DrawnNode& seen : drawn) {
        const std::size_t layer = scene.nodes[seen.node].layer;
        if (scene.layers[layer].instanced) {
            continue;
        }
        LayerBatch& batch = batchFor(scene, layer, stats);
        const int marks = marksOf(stage, seen);
        for (const Piece& piece : batch.nodes.at(seen.node).pieces) {
            callFor(batch, scene.layers[layer], piece, marks).wanted.push_back(&piece);
        }
    }
    for (auto& [layer, batch] : batches_) {
        for (auto& [key, call] : batch.calls) {
            drawCall(call, stats);
        }
    }
}

TexturedModels::LayerBatch& TexturedModels::batchFor(const Scene& scene, std::size_t layer,
                                                     FrameStats& stats) {
    LayerBatch& batch = batches_[layer];
    if (batch.holder) {
        return batch;
    }
    std::vector<TexturedVertex> vertices;
    std::map<Qt3DRender::QMaterial*, std::size_t> groups;
    std::size_t skyMeshes = 0;
    for (std::size_t index = 0; index < scene.nodes.size(); ++index) {
        const Node& node = scene.nodes[index];
        if (!hasFacesIn(node, layer)) {
            continue;
        }
        UploadedNode& uploaded = batch.nodes[index] = {node.model, node.transform.matrix(), node.color};
        for (const Mesh& mesh : node.model->lods[0].meshes) {
            // The sky is blended, so each of its meshes keeps its turn.
            const std::size_t group =
                scene.layers[layer].sky
                    ? skyMeshes++
                    : groups.try_emplace(materials_.of(mesh.material, scene.layers[layer]), groups.size())
                          .first->second;
            uploaded.pieces.push_back({&mesh, static_cast<std::uint32_t>(vertices.size()), group});
            addVertices(vertices, node, mesh);
        }
    }
    batch.holder.reset(attached(new Qt3DCore::QEntity, parent_));
    batch.vertices = attached(new Qt3DCore::QBuffer, batch.holder.get());
    stats.geometryBytesUploaded += upload(*batch.vertices, vertices);
    return batch;
}

TexturedModels::Call& TexturedModels::callFor(LayerBatch& batch, const Layer& layer, const Piece& piece,
                                              int marks) {
    if (const auto found = batch.calls.find({piece.group, marks}); found != batch.calls.end()) {
        return found->second;
    }
    const Material& material = piece.mesh->material;
    auto* indices = attached(new Qt3DCore::QBuffer, batch.holder.get());
    indices->setUsage(Qt3DCore::QBuffer::DynamicDraw);
    DrawCall call(batch.holder.get(), Primitive::Triangles,
                  {materials_.of(material, layer, marks), pipeline_.solids});
    call.addAttributes(batch.vertices, sizeof(TexturedVertex), texturedLayouts);
    call.setIndices(indices, 0);
    call.setTurn(layer.sky ? skyTurn + piece.group : materials_.isCutOut(material) ? cutOutTurn : groundTurn);
    return batch.calls.try_emplace({piece.group, marks}, Call{indices, call}).first->second;
}

void TexturedModels::drawCall(Call& call, FrameStats& stats) {
    std::size_t count = 0;
    for (const Piece* piece : call.wanted) {
        count += piece->mesh->indices.size();
    }
    if (count > 0 && call.wanted != call.uploaded) {
        std::vector<std::uint32_t> indices(count);
        for (auto next = indices.begin(); const Piece* piece : call.wanted) {
            next =
                std::transform(piece->mesh->indices.begin(), piece->mesh->indices.end(), next,
                               [first = piece->firstVertex](std::uint32_t index) { return first + index; });
        }
        upload(*call.indices, indices);
        call.uploaded = call.wanted;
    }
    call.call.setCounts(count);
    call.wanted.clear();
    stats.triangles += count / 3;
    stats.drawCalls += count > 0 ? 1 : 0;
}

} // namespace trestle::render
