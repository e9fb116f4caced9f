#include "render/instanced_models.h"

#include "core/io/bytes.h"
#include "render/marks.h"

namespace trestle::render {
namespace {

struct ModelVertex {
    std::array<float, 3> position{};
    std::array<float, 3> morphDelta{};
    std::array<float, 2> uv{};
    /// The palette slots of a lit model, or else the normal, from -1 at 0 to 1 at 255. The fourth
    /// is how many palettes further on a colour table has the slots.
    std::array<std::uint8_t, 4> shading{128, 128, 128};
};

constexpr std::array<AttributeLayout, 4> modelLayouts{
    {{"position", offsetof(ModelVertex, position), 3},
     {"morphDelta", offsetof(ModelVertex, morphDelta), 3},
     {"uv", offsetof(ModelVertex, uv), 2},
     {"shading", offsetof(ModelVertex, shading), 4, Qt3DCore::QAttribute::UnsignedByte}}};
constexpr std::array<AttributeLayout, 4> placementLayouts{
    {{"row0", 0, 4}, {"row1", 16, 4}, {"row2", 32, 4}, {"placement", 48, 4}}};

ModelVertex vertexOf(const Mesh& mesh, std::size_t index) {
    ModelVertex vertex;
    std::ranges::copy(mesh.positions[index], vertex.position.begin());
    if (!mesh.morphDeltas.empty()) {
        std::ranges::copy(mesh.morphDeltas[index], vertex.morphDelta.begin());
    }
    if (!mesh.uvs.empty()) {
        std::ranges::copy(mesh.uvs[index], vertex.uv.begin());
    }
    if (!mesh.colorIndices.empty()) {
        vertex.shading.fill(mesh.colorIndices[index] % std::tuple_size_v<Palette>);
        vertex.shading[3] = mesh.colorIndices[index] / std::tuple_size_v<Palette>;
    } else if (!mesh.paletteSlots.empty()) {
        std::ranges::copy(mesh.paletteSlots[index], vertex.shading.begin());
    } else if (!mesh.normals.empty()) {
        std::ranges::transform(mesh.normals[index], vertex.shading.begin(), [](float along) {
            return static_cast<std::uint8_t>(along > -1 ? std::min(along, 1.0F) * 127 + 128.5F : 1);
        });
    }
    return vertex;
}

std::vector<ModelVertex> verticesOf(const Lod& lod) {
    std::vector<ModelVertex> vertices;
    for (const Mesh& mesh : lod.meshes) {
        for (std::size_t index = 0; index < mesh.positions.size(); ++index) {
            vertices.push_back(vertexOf(mesh, index));
        }
    }
    return vertices;
}

auto lookOf(const Material& material) {
    return std::tuple(material.texture, material.clampU, material.clampV, int{material.color.r},
                      int{material.color.g}, int{material.color.b});
}

bool differOnlyInVertices(const Mesh& first, const Mesh& second) {
    return first.positions.size() == second.positions.size() && first.indices == second.indices &&
           lookOf(first.material) == lookOf(second.material);
}

} // namespace

void InstancedModels::follow(const Stage& stage, FrameStats& stats) {
    const std::vector<Node>& nodes = stage.scene().nodes;
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        if (nodes[index].model && nodes[index].patchSize > 0) {
            followReshaping(stage, index, stats);
            if (const auto batch = batches_.find(nodes[index].model.get()); batch != batches_.end()) {
                batch->second.revision = stage.revision();
            }
        }
    }
    std::erase_if(batches_, [&](const auto& entry) {
        return entry.second.curved && entry.second.revision != stage.revision();
    });
}

void InstancedModels::update(const Stage& stage, std::span<const DrawnNode> drawn, FrameStats& stats) {
    const Scene& scene = stage.scene();
    for (const DrawnNode& seen : drawn) {
        const Node& node = scene.nodes[seen.node];
        if (!scene.layers[node.layer].instanced) {
            continue;
        }
        ModelBatch& batch = batchFor(node.model, stats);
        batch.curved = node.patchSize > 0;
        LodBatch& lod = batch.lods[seen.detail.lod];
        if (lod.calls.empty()) {
            addCalls(batch, seen.detail.lod, scene.layers[node.layer]);
        }
        const int color = node.color.r << 16 | node.color.g << 8 | node.color.b;
        // A fixed morph is a uniform, so that scrubbing it leaves these as they are.
        Placement placement{{},
                            {node.hasOwnLight() ? float(materials_.firstPaletteOf(seen.node)) : float(color),
                             stage.settings.isDetailFixed() ? 0 : seen.detail.morph, float(seen.detail.lod),
                             float(marksOf(stage, seen))}};
        Eigen::Map<Eigen::Matrix<float, 3, 4, Eigen::RowMajor>>(placement.rows.data()) =
            node.transform.affine();
        lod.placements.push_back(placement);
    }
    drawBatches(stats);
}

void InstancedModels::drawBatches(FrameStats& stats) {
    for (auto& [model, batch] : batches_) {
        for (std::size_t lod = 0; lod < batch.lods.size(); ++lod) {
            LodBatch& drawn = batch.lods[lod];
            if (!drawn.placements.empty() && drawn.placements != drawn.uploaded) {
                upload(*drawn.placementBuffer, drawn.placements);
                drawn.uploaded = drawn.placements;
            }
            for (std::size_t mesh = 0; mesh < drawn.calls.size(); ++mesh) {
                drawn.calls[mesh].setCounts(model->lods[lod].meshes[mesh].indices.size(),
                                            drawn.placements.size());
            }
            stats.triangles += drawn.placements.size() * model->lods[lod].triangleCount();
            stats.drawCalls += drawn.placements.empty() ? 0 : drawn.calls.size();
            drawn.placements.clear();
        }
    }
}

InstancedModels::ModelBatch& InstancedModels::batchFor(const std::shared_ptr<const Model>& model,
                                                       FrameStats& stats) {
    ModelBatch& batch = batches_[model.get()];
    if (!batch.model) {
        batch.model = model;
        batch.holder.reset(attached(new Qt3DCore::QEntity, parent_));
        for (const Lod& lod : model->lods) {
            batch.lods.push_back(uploadLod(lod, batch.holder.get(), stats));
        }
    }
    return batch;
}

void InstancedModels::followReshaping(const Stage& stage, std::size_t index, FrameStats& stats) {
    const Node& node = stage.scene().nodes[index];
    curvedModels_.resize(std::max(curvedModels_.size(), index + 1));
    const auto former = batches_.find(std::exchange(curvedModels_[index], node.model.get()));
    if (former == batches_.end() || batches_.contains(node.model.get()) || !former->second.curved ||
        !std::ranges::equal(former->first->lods[0].meshes, node.model->lods[0].meshes,
                            differOnlyInVertices)) {
        return;
    }
    // An earlier node still has the old model.
    if (former->second.revision == stage.revision()) {
        return;
    }
    auto moved = batches_.extract(former);
    moved.key() = node.model.get();
    moved.mapped().model = node.model;
    stats.geometryBytesUploaded +=
        uploadDifferences(*moved.mapped().lods[0].vertexBuffer, verticesOf(node.model->lods[0]));
    batches_.insert(std::move(moved));
}

InstancedModels::LodBatch InstancedModels::uploadLod(const Lod& lod, Qt3DCore::QNode* holder,
                                                     FrameStats& stats) {
    LodBatch batch{attached(new Qt3DCore::QBuffer, holder)};
    batch.placementBuffer->setUsage(Qt3DCore::QBuffer::DynamicDraw);
    batch.vertexBuffer = attached(new Qt3DCore::QBuffer, holder);
    batch.indexBuffer = attached(new Qt3DCore::QBuffer, holder);
    std::uint32_t firstVertex = 0;
    std::vector<std::uint32_t> indices;
    for (const Mesh& mesh : lod.meshes) {
        for (const std::uint32_t index : mesh.indices) {
            indices.push_back(firstVertex + index);
        }
        firstVertex += mesh.positions.size();
    }
    stats.geometryBytesUploaded +=
        upload(*batch.vertexBuffer, verticesOf(lod)) + upload(*batch.indexBuffer, indices);
    return batch;
}

void InstancedModels::addCalls(ModelBatch& batch, std::size_t lod, const Layer& layer) {
    LodBatch& drawn = batch.lods[lod];
    std::size_t firstIndex = 0;
    for (const Mesh& mesh : batch.model->lods[lod].meshes) {
        DrawCall& call =
            drawn.calls.emplace_back(DrawCall(batch.holder.get(), Primitive::Triangles,
                                              {materials_.of(mesh.material, layer), pipeline_.solids}));
        call.addAttributes(drawn.vertexBuffer, sizeof(ModelVertex), modelLayouts);
        call.addAttributes(drawn.placementBuffer, sizeof(Placement), placementLayouts, 1);
        call.setIndices(drawn.indexBuffer, firstIndex);
        call.setTurn(materials_.isCutOut(mesh.material) ? cutOutTurn : std::min(lod, groundTurn),
                     checksum(asBytes(batch.model->name)) + drawn.calls.size());
        firstIndex += mesh.indices.size();
    }
}

} // namespace trestle::render
