#include "render/instanced_models.h"

#include "core/io/bytes.h"

namespace trestle::render {
namespace {

constexpr int palettesPerRow = 16;
constexpr int paletteSize = std::tuple_size_v<Palette>;
constexpr Color neutralLight{128, 128, 128};

struct ModelVertex {
    std::array<float, 3> position{};
    std::array<float, 3> morphDelta{};
    std::array<float, 2> uv{};
    /// The palette slots of a lit model, or else the normal, from -1 at 0 to 1 at 255.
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
    if (!mesh.paletteSlots.empty()) {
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

InstancedModels::InstancedModels(Pipeline& pipeline, Qt3DCore::QNode* parent)
    : pipeline_(pipeline), parent_(parent), paletteTexture_(new Qt3DRender::QTexture2D),
      palettePixels_(new TexturePixels(paletteTexture_)) {
    paletteImage_ = {
        {}, palettesPerRow * paletteSize, 1, Colors(std::size_t{palettesPerRow} * paletteSize, neutralLight)};
    palettePixels_->set(paletteImage_);
    paletteTexture_->addTextureImage(palettePixels_);
    attached(paletteTexture_, parent);
}

void InstancedModels::update(const Stage& stage, const Camera& camera, FrameStats& stats) {
    const Scene& scene = stage.scene();
    updatePalettes(scene);
    const DetailChooser chooser(stage.settings, camera);
    const Frustum frustum(camera);
    for (std::size_t index = 0; index < scene.nodes.size(); ++index) {
        const Node& node = scene.nodes[index];
        if (!stage.isShown(index) || !scene.layers[node.layer].instanced) {
            continue;
        }
        if (node.patchSize > 0) {
            followReshaping(index, node, stats);
        }
        ModelBatch& batch = batchFor(node.model, stats);
        batch.revision = stage.revision();
        batch.curved = node.patchSize > 0;
        const Stage::NodeState& state = stage.state(index);
        if (const auto detail =
                frustum.touches(state.bounds) ? chooser.detailOf(node, state.bounds) : std::nullopt) {
            const int marks =
                (state.selected ? 1 : 0) | (node.skippedByGame ? 2 : 0) | (node.palette ? 0 : 4);
            // A fixed morph is a uniform, so that scrubbing it leaves these as they are.
            Placement placement{{},
                                {float(index), stage.settings.isDetailFixed() ? 0 : detail->morph,
                                 float(detail->lod), float(marks)}};
            Eigen::Map<Eigen::Matrix<float, 3, 4, Eigen::RowMajor>>(placement.rows.data()) =
                node.transform.affine();
            batch.lods[detail->lod].placements.push_back(placement);
        }
    }
    std::erase_if(batches_, [&](const auto& entry) {
        return entry.second.curved && entry.second.revision != stage.revision();
    });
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

void InstancedModels::followReshaping(std::size_t index, const Node& node, FrameStats& stats) {
    curvedModels_.resize(std::max(curvedModels_.size(), index + 1));
    const auto former = batches_.find(std::exchange(curvedModels_[index], node.model.get()));
    if (former == batches_.end() || batches_.contains(node.model.get()) || !former->second.curved ||
        !std::ranges::equal(former->first->lods[0].meshes, node.model->lods[0].meshes,
                            differOnlyInVertices)) {
        return;
    }
    // Placements that were gathered for the old model belong to nodes that still have it.
    if (!former->second.lods[0].placements.empty()) {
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
    auto* indexBuffer = attached(new Qt3DCore::QBuffer, holder);
    std::uint32_t firstVertex = 0;
    std::vector<std::uint32_t> indices;
    for (const Mesh& mesh : lod.meshes) {
        DrawCall& call = batch.calls.emplace_back(
            DrawCall(holder, Primitive::Triangles, {materialFor(mesh.material), pipeline_.solids}));
        call.addAttributes(batch.vertexBuffer, sizeof(ModelVertex), modelLayouts);
        call.addAttributes(batch.placementBuffer, sizeof(Placement), placementLayouts, 1);
        call.setIndices(indexBuffer, indices.size());
        for (const std::uint32_t index : mesh.indices) {
            indices.push_back(firstVertex + index);
        }
        firstVertex += mesh.positions.size();
    }
    stats.geometryBytesUploaded +=
        upload(*batch.vertexBuffer, verticesOf(lod)) + upload(*indexBuffer, indices);
    return batch;
}

Qt3DRender::QMaterial* InstancedModels::materialFor(const Material& material) {
    Qt3DRender::QMaterial*& made = materials_[lookOf(material)];
    if (made == nullptr) {
        made = new Qt3DRender::QMaterial;
        made->setEffect(pipeline_.instancedEffect());
        made->addParameter(new Qt3DRender::QParameter("image", textureFor(material)));
        made->addParameter(new Qt3DRender::QParameter("palettes", paletteTexture_));
        made->addParameter(new Qt3DRender::QParameter("materialColor", shaderColor(material.color)));
        attached(made, parent_);
    }
    return made;
}

void InstancedModels::updatePalettes(const Scene& scene) {
    // Spare rows keep a duplicate from changing the texture's size.
    const auto rows = static_cast<int>(roundUp(scene.nodes.size() / palettesPerRow + 1, 16));
    bool changed = rows > paletteImage_.height;
    if (changed) {
        paletteImage_.height = rows;
        paletteImage_.pixels.resize(static_cast<std::size_t>(paletteImage_.width) * rows, neutralLight);
    }
    palettes_.resize(std::max(palettes_.size(), scene.nodes.size()));
    for (std::size_t index = 0; index < scene.nodes.size(); ++index) {
        const Node& node = scene.nodes[index];
        if (node.model && node.palette != palettes_[index]) {
            palettes_[index] = node.palette;
            for (std::size_t slot = 0; slot < paletteSize; ++slot) {
                paletteImage_.pixels[index * paletteSize + slot] =
                    node.palette ? (*node.palette)[slot] : neutralLight;
            }
            changed = true;
        }
    }
    if (changed) {
        palettePixels_->set(paletteImage_);
    }
}

} // namespace trestle::render
