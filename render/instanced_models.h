#pragma once

#include "core/view/detail.h"
#include "core/view/stage.h"
#include "render/frame_stats.h"
#include "render/geometry.h"
#include "render/pipeline.h"
#include "render/textures.h"

namespace trestle::render {

/// Draws the instanced layers: a call for each model, LOD and material. A model is uploaded once; after
/// that a frame only rewrites who is drawn where.
class InstancedModels {
public:
    InstancedModels(Pipeline& pipeline, Qt3DCore::QNode* parent);

    void update(const Stage& stage, const Camera& camera, FrameStats& stats);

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
        /// The last revision of the stage that placed it.
        std::uint64_t revision = 0;
        /// Cut from patches, and so gone for good once the scene drops it.
        bool curved = false;
    };

    ModelBatch& batchFor(const std::shared_ptr<const Model>& model, FrameStats& stats);
    /// Moves the batch of the model that a curved node had to the one that it has now, if only vertices
    /// differ.
    void followReshaping(std::size_t index, const Node& node, FrameStats& stats);
    LodBatch uploadLod(const Lod& lod, Qt3DCore::QNode* holder, FrameStats& stats);
    void drawBatches(FrameStats& stats);
    Qt3DRender::QMaterial* materialFor(const Material& material);
    void updatePalettes(const Scene& scene);

    Pipeline& pipeline_;
    Qt3DCore::QNode* parent_;
    std::map<const Model*, ModelBatch> batches_;
    std::map<std::tuple<std::shared_ptr<const Image>, bool, bool, int, int, int>, Qt3DRender::QMaterial*>
        materials_;
    Qt3DRender::QTexture2D* paletteTexture_;
    TexturePixels* palettePixels_;
    Image paletteImage_;
    /// By node, for curved ones: the model that was drawn last.
    std::vector<const Model*> curvedModels_;
    /// By node: what the image holds.
    std::vector<std::shared_ptr<const Palette>> palettes_;
};

} // namespace trestle::render
