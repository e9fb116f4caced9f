#pragma once

#include "core/view/drawn_nodes.h"
#include "render/frame_stats.h"
#include "render/geometry.h"
#include "render/materials.h"

namespace trestle::render {

/// Draws the textured layers and the sky. A layer's vertices are uploaded once, in world space. Each
/// material is one call, whose indices are written again when other nodes come into view.
class TexturedModels {
public:
    TexturedModels(Pipeline& pipeline, Materials& materials, Qt3DCore::QNode* parent)
        : pipeline_(pipeline), materials_(materials), parent_(parent) {}

    /// After each change of the scene: drops the layers in which a node has changed.
    void follow(const Scene& scene);
    void update(const Stage& stage, std::span<const DrawnNode> drawn, FrameStats& stats);

private:
    struct Piece {
        const Mesh* mesh = nullptr;
        std::uint32_t firstVertex = 0;
        /// Shared by the pieces that one call can draw.
        std::size_t group = 0;
    };

    struct UploadedNode {
        std::shared_ptr<const Model> model;
        Matrix4 transform;
        Color color;
        std::vector<Piece> pieces;
    };

    struct Call {
        Qt3DCore::QBuffer* indices;
        DrawCall call;
        std::vector<const Piece*> wanted;
        std::vector<const Piece*> uploaded;
    };

    struct LayerBatch {
        /// Owns its Qt3D nodes.
        std::unique_ptr<Qt3DCore::QEntity> holder;
        Qt3DCore::QBuffer* vertices = nullptr;
        /// By place in the scene.
        std::unordered_map<std::size_t, UploadedNode> nodes;
        /// By group and marks.
        std::map<std::pair<std::size_t, int>, Call> calls;
    };

    LayerBatch& batchFor(const Scene& scene, std::size_t layer, FrameStats& stats);
    Call& callFor(LayerBatch& batch, const Layer& layer, const Piece& piece, int marks);
    static void drawCall(Call& call, FrameStats& stats);

    Pipeline& pipeline_;
    Materials& materials_;
    Qt3DCore::QNode* parent_;
    /// By layer.
    std::map<std::size_t, LayerBatch> batches_;
};

} // namespace trestle::render
