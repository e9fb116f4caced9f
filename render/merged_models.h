#pragma once

#include "core/view/stage.h"
#include "render/frame_stats.h"
#include "render/geometry.h"
#include "render/materials.h"

namespace trestle::render {

/// Draws the layers in flat colours. Neighbouring nodes share a chunk, which is one buffer in world space,
/// culled as a whole and uploaded again only when one of its nodes changes. A layer costs nothing until
/// shown. Meshes that have a texture take a further call for each in a chunk, and are shaded alike.
class MergedModels {
public:
    MergedModels(Pipeline& pipeline, Materials& materials, Qt3DCore::QNode* parent)
        : pipeline_(pipeline), materials_(materials), parent_(parent) {}

    /// With `sparesSelection`, the selected nodes keep their colours while the scene is greyed.
    void update(const Stage& stage, const Camera& camera, bool sparesSelection, FrameStats& stats);

private:
    /// All of a node that decides its vertices.
    struct Look {
        std::shared_ptr<const Model> model;
        Matrix4 transform = Matrix4::Identity();
        Color color;
        FaceColors faceColors;
        bool spared = false;

        bool operator==(const Look&) const = default;
    };

    struct TexturedDraw {
        Qt3DCore::QBuffer* vertices;
        Qt3DCore::QBuffer* indices;
        DrawCall call;
        std::size_t count = 0;
    };

    struct Chunk {
        std::size_t layer;
        ColoredDraw faces;
        ColoredDraw lines;
        std::vector<std::size_t> nodes;
        std::vector<Look> uploaded;
        std::size_t triangles = 0;
        Box bounds;
        std::map<Qt3DRender::QMaterial*, TexturedDraw> textured = {};
    };

    static Look lookOf(const Stage& stage, std::size_t node, std::size_t layer, bool sparesSelection);
    void adoptNewNodes(const Stage& stage);
    std::size_t uploadChunk(Chunk& chunk, const Stage& stage);
    TexturedDraw& drawFor(Chunk& chunk, Qt3DRender::QMaterial* material);

    Pipeline& pipeline_;
    Materials& materials_;
    Qt3DCore::QNode* parent_;
    std::vector<Chunk> chunks_;
    /// By layer and node. A place in the scene may pass to another layer.
    std::map<std::size_t, std::vector<bool>> adopted_;
    /// By layer: the chunk that takes the next node.
    std::map<std::size_t, std::size_t> openChunks_;
};

} // namespace trestle::render
