#pragma once

#include "core/view/drawn_nodes.h"
#include "render/frame_stats.h"
#include "render/geometry.h"
#include "render/materials.h"

namespace trestle::render {

/// Draws the instanced layers: a call for each model, LOD and material. A model is uploaded when it is first
/// seen; after that a frame only rewrites who is drawn where.
class InstancedModels {
public:
    InstancedModels(Pipeline& pipeline, Materials& materials, Qt3DCore::QNode* parent)
        : pipeline_(pipeline), materials_(materials), parent_(parent) {}

    /// After each change of the scene: keeps up with curved surfaces, whose models change with an edit.
    void follow(const Stage& stage, FrameStats& stats);
    void update(const Stage& stage, std::span<const DrawnNode> drawn, FrameStats& stats);

private:
    /// As instanced.vert takes it.
    struct Placement {
        std::array<float, 12> rows;
        std::array<float, 4> extras;

        bool operator==(const Placement&) const = default;
    };

    struct LodBatch {
        Qt3DCore::QBuffer* placementBuffer = nullptr;
        Qt3DCore::QBuffer* vertexBuffer = nullptr;
        Qt3DCore::QBuffer* indexBuffer = nullptr;
        /// Made when the LOD is first drawn, because each burdens every frame.
        std::vector<DrawCall> calls;
        std::vector<Placement> placements;
        std::vector<Placement> uploaded;
    };

    struct ModelBatch {
        /// Held so that no other model can take its address.
        std::shared_ptr<const Model> model;
        /// Owns its Qt3D nodes.
        std::unique_ptr<Qt3DCore::QEntity> holder;
        std::vector<LodBatch> lods;
        /// If curved, the last revision of the stage that had it.
        std::uint64_t revision = 0;
        /// Cut from patches, and so gone for good once the scene drops it.
        bool curved = false;
    };

    ModelBatch& batchFor(const std::shared_ptr<const Model>& model, FrameStats& stats);
    /// Moves the batch of the model that a curved node had to the one that it has now, if only vertices
    /// differ.
    void followReshaping(const Stage& stage, std::size_t index, FrameStats& stats);
    static LodBatch uploadLod(const Lod& lod, Qt3DCore::QNode* holder, FrameStats& stats);
    void addCalls(ModelBatch& batch, std::size_t lod, const Layer& layer);
    void drawBatches(FrameStats& stats);

    Pipeline& pipeline_;
    Materials& materials_;
    Qt3DCore::QNode* parent_;
    std::map<const Model*, ModelBatch> batches_;
    /// By node, for curved ones: the model that it had last.
    std::vector<const Model*> curvedModels_;
};

} // namespace trestle::render
