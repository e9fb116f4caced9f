#include "core/view/silhouettes.h"

#include "core/view/guides.h"

namespace trestle {
namespace {

/// Strips and materials repeat vertices, which would make every seam an edge of the outline.
Mesh weldedMesh(const Lod& lod) {
    Mesh welded;
    std::map<std::array<float, 3>, std::uint32_t> numbers;
    for (const Mesh& mesh : lod.meshes) {
        for (const std::uint32_t index : mesh.indices) {
            const Vector3& position = mesh.positions[index];
            const auto [found, isNew] =
                numbers.try_emplace({position.x(), position.y(), position.z()}, welded.positions.size());
            if (isNew) {
                welded.positions.push_back(position);
                welded.morphDeltas.emplace_back(mesh.position(index, 1) - position);
            }
            welded.indices.push_back(found->second);
        }
    }
    return welded;
}

std::vector<std::array<std::uint32_t, 4>> edgesWithWings(const Mesh& mesh) {
    std::vector<std::array<std::uint32_t, 4>> sides;
    for (std::size_t index = 0; index < mesh.indices.size(); ++index) {
        const auto corner = [&](std::size_t step) {
            return mesh.indices[index / 3 * 3 + (index + step) % 3];
        };
        if (corner(0) != corner(1) && corner(1) != corner(2) && corner(2) != corner(0)) {
            sides.push_back(
                {std::min(corner(0), corner(1)), std::max(corner(0), corner(1)), corner(2), corner(2)});
        }
    }
    std::ranges::sort(sides);
    std::vector<std::array<std::uint32_t, 4>> edges;
    for (const auto& side : sides) {
        if (!edges.empty() && edges.back()[0] == side[0] && edges.back()[1] == side[1]) {
            edges.back()[3] = side[2];
        } else {
            edges.push_back(side);
        }
    }
    return edges;
}

DrawnNode::Emphasis emphasisOf(const Stage& stage, std::size_t index) {
    const Handle object = stage.scene().nodes[index].object;
    const Handle highlighted = stage.settings.highlightedClass;
    if (stage.state(index).selected) {
        return DrawnNode::Emphasis::Selected;
    }
    const Document& document = *stage.snapshot();
    return highlighted && document.contains(object) &&
                   document.kinds()[object.kind].classKind == highlighted.kind &&
                   document.parent(object) == highlighted
               ? DrawnNode::Emphasis::Highlighted
               : DrawnNode::Emphasis::None;
}

/// The selected nodes of the layers in flat colours, which drawnNodes() leaves out.
std::vector<DrawnNode> selectedFlatNodes(const Stage& stage, const Camera& camera) {
    const Frustum frustum(camera);
    std::vector<DrawnNode> nodes;
    for (std::size_t index = 0; index < stage.scene().nodes.size(); ++index) {
        if (stage.state(index).selected && stage.isShown(index) &&
            frustum.touches(stage.state(index).bounds)) {
            const Node& node = stage.scene().nodes[index];
            if (const Layer& layer = stage.scene().layers[node.layer];
                !layer.instanced && !layer.textured && !node.model->lods.empty()) {
                nodes.push_back({index});
            }
        }
    }
    return nodes;
}

} // namespace

Silhouette Silhouettes::outline(const Stage& stage, const Camera& camera, std::span<DrawnNode> drawn) {
    std::erase_if(shapes_, [](const auto& entry) { return entry.second.model.expired(); });
    std::vector<DrawnNode> flat = selectedFlatNodes(stage, camera);
    std::vector<std::pair<float, DrawnNode*>> bySize;
    for (const std::span<DrawnNode> nodes : {drawn, std::span(flat)}) {
        for (DrawnNode& node : nodes) {
            node.emphasis = emphasisOf(stage, node.node);
            // The chunks of a curved surface change with every step of a drag, and are too many to weld.
            if (node.emphasis != DrawnNode::Emphasis::None && stage.scene().nodes[node.node].patchSize == 0) {
                const Box& bounds = stage.state(node.node).bounds;
                const float size = bounds.sizes().norm();
                bySize.emplace_back(size / ((bounds.center() - camera.position).norm() + size + 1e-6F),
                                    &node);
            }
        }
    }
    std::ranges::stable_sort(bySize, std::greater(), [](const auto& entry) { return entry.first; });
    Silhouette silhouette;
    for (const auto& [size, seen] : bySize) {
        const Node& node = stage.scene().nodes[seen->node];
        const std::size_t triangles = node.model->lods[seen->detail.lod].triangleCount();
        // One large object is worth more than the limit.
        if (silhouette.faces.size() + triangles <= (silhouette.faces.empty() ? 4 : 1) * triangleLimit) {
            const bool selected = seen->emphasis == DrawnNode::Emphasis::Selected;
            add(silhouette, node, seen->detail, camera, selected ? selectionColor : highlightColor);
            seen->emphasis = DrawnNode::Emphasis::None;
        }
    }
    return silhouette;
}

const Silhouettes::Shape& Silhouettes::shapeOf(const std::shared_ptr<const Model>& model, int lod) {
    Shape& shape = shapes_[{model.get(), lod}];
    if (shape.model.expired()) {
        shape.model = model;
        shape.mesh = weldedMesh(model->lods[lod]);
        shape.edges = edgesWithWings(shape.mesh);
    }
    return shape;
}

void Silhouettes::add(Silhouette& silhouette, const Node& node, Detail detail, const Camera& camera,
                      Color color) {
    const Shape& shape = shapeOf(node.model, detail.lod);
    std::vector<Vector3> points(shape.mesh.positions.size());
    for (std::size_t vertex = 0; vertex < points.size(); ++vertex) {
        points[vertex] = node.transform * shape.mesh.position(vertex, detail.morph);
    }
    const std::vector<std::uint32_t>& indices = shape.mesh.indices;
    for (std::size_t first = 0; first < indices.size(); first += 3) {
        silhouette.faces.push_back(
            {points[indices[first]], points[indices[first + 1]], points[indices[first + 2]]});
    }
    const Vector3 forward = camera.forward();
    for (const auto& [from, to, left, right] : shape.edges) {
        const Vector3 sight = camera.orthographic ? forward : Vector3(points[from] - camera.position);
        const Vector3 across = sight.cross(points[to] - points[from]);
        // Both faces lie on one side of it on screen. Ties are not wound one way, so normals cannot tell.
        if (across.dot(points[left] - points[from]) * across.dot(points[right] - points[from]) >= 0) {
            silhouette.edges.push_back({points[from], points[to], color});
        }
    }
}

} // namespace trestle
