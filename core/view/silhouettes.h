#pragma once

#include "core/scene/overlay.h"
#include "core/view/drawn_nodes.h"

#include <map>

namespace trestle {

/// What outlines some nodes for one camera: the edges are drawn thick wherever the faces do not cover them.
struct Silhouette {
    std::vector<Triangle> faces;
    std::vector<Line> edges;
};

/// Outlines the selection and the placements of the highlighted class, the largest on screen first.
class Silhouettes {
public:
    /// Past this, outlines would slow the frame. The nodes that are left over are tinted.
    static constexpr std::size_t triangleLimit = 6000;

    /// Sets DrawnNode::emphasis of the nodes that it leaves over.
    Silhouette outline(const Stage& stage, const Camera& camera, std::span<DrawnNode> drawn);

private:
    /// A LOD as one mesh. An edge has its two ends and the far corner of each of its faces.
    struct Shape {
        std::weak_ptr<const Model> model;
        Mesh mesh;
        std::vector<std::array<std::uint32_t, 4>> edges;
    };

    const Shape& shapeOf(const std::shared_ptr<const Model>& model, int lod);
    void add(Silhouette& silhouette, const Node& node, Detail detail, const Camera& camera, Color color);

    std::map<std::pair<const Model*, int>, Shape> shapes_;
};

} // namespace trestle
