#include "core/view/guides.h"

#include "core/view/detail.h"

namespace trestle {
namespace {

void addBrackets(Overlay& overlay, const Node& node) {
    Overlay edges;
    edges.addBox(node.model->bounds, node.transform, selectionColor);
    for (const Line& edge : edges.lines) {
        const Vector3 stub = (edge.to - edge.from) / 5;
        overlay.lines.push_back({edge.from, edge.from + stub, edge.color});
        overlay.lines.push_back({edge.to, edge.to - stub, edge.color});
    }
}

void addFaceEdges(Overlay& overlay, const Node& node) {
    for (const Mesh& mesh : node.model->lods[0].meshes) {
        for (std::size_t face = 0; face < mesh.triangleCount(); ++face) {
            const Triangle local = mesh.triangle(face);
            overlay.addOutline(
                {node.transform * local[0], node.transform * local[1], node.transform * local[2]},
                selectionColor);
        }
    }
}

} // namespace

Overlay floorGrid(const Stage& stage) {
    Overlay grid;
    if (!stage.floorHeight() || stage.extent().isEmpty()) {
        return grid;
    }
    const int up = stage.scene().upAxis;
    float step = stage.scene().gridStep;
    while (stage.extent().sizes().maxCoeff() / step > 48) {
        step *= 2;
    }
    Vector3 low = ((stage.extent().min() / step).array().floor() - 1) * step;
    Vector3 high = ((stage.extent().max() / step).array().ceil() + 1) * step;
    low[up] = high[up] = *stage.floorHeight();
    for (const int axis : {(up + 1) % 3, (up + 2) % 3}) {
        for (int line = 0; line <= std::lround((high[axis] - low[axis]) / step); ++line) {
            Line drawn{low, high, {128, 138, 152, 60}};
            drawn.from[axis] = drawn.to[axis] = low[axis] + step * static_cast<float>(line);
            grid.lines.push_back(drawn);
        }
    }
    return grid;
}

Overlay selectionOutline(const Stage& stage) {
    // Past these, lines would cost more than the scene and show less than a tint.
    constexpr std::size_t edgeLimit = 60000;
    constexpr std::size_t bracketLimit = 64;
    Overlay outline;
    Overlay brackets;
    std::size_t placements = 0;
    for (std::size_t index = 0; index < stage.scene().nodes.size(); ++index) {
        const Node& node = stage.scene().nodes[index];
        if (!stage.state(index).selected || !stage.isShown(index)) {
            continue;
        }
        if (stage.scene().layers[node.layer].instanced) {
            // Curved surfaces come in chunks, which are nothing to the user.
            if (node.patchSize == 0 && ++placements <= bracketLimit) {
                addBrackets(brackets, node);
            }
        } else if (!node.model->lods.empty() && outline.lines.size() < edgeLimit) {
            addFaceEdges(outline, node);
        } else {
            outline.addBox(node.model->bounds, node.transform, selectionColor);
        }
    }
    if (placements <= bracketLimit) {
        outline.add(brackets);
    }
    return outline;
}

Overlay lodRings(const Stage& stage) {
    constexpr int ringedLimit = 4;
    const Vector3 across = Vector3::Unit((stage.scene().upAxis + 1) % 3);
    const Vector3 along = Vector3::Unit((stage.scene().upAxis + 2) % 3);
    Overlay rings;
    int ringed = 0;
    for (std::size_t index = 0; index < stage.scene().nodes.size(); ++index) {
        const Node& node = stage.scene().nodes[index];
        if (!stage.state(index).selected || !stage.isShown(index) || !node.hasLodsByDepth()) {
            continue;
        }
        if (++ringed > ringedLimit) {
            return {};
        }
        for (std::size_t ring = 0; const float radius : lodDepthsOf(node)) {
            rings.addCircle(node.sphere.centre, radius * across, radius * along,
                            lodColors[std::min(ring++, lodColors.size() - 1)]);
        }
    }
    return rings;
}

Overlay cameraOutline(const Camera& camera) {
    constexpr Color frozenColor{110, 200, 255};
    const std::array<Vector2, 4> corners{
        {{0, 0}, {camera.viewSize.x(), 0}, camera.viewSize, {0, camera.viewSize.y()}}};
    Overlay outline;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vector3 corner = camera.pointAt(corners[i], camera.focusDistance);
        outline.lines.push_back({camera.pointAt(corners[i], 0), corner, frozenColor});
        outline.lines.push_back(
            {corner, camera.pointAt(corners[(i + 1) % 4], camera.focusDistance), frozenColor});
    }
    return outline;
}

Overlay cellOutline(const Stage& stage, const Camera& camera) {
    Overlay outline;
    if (const DetailChooser chooser(stage, camera); stage.settings.occlusionView && chooser.visibility()) {
        outline.addBox(chooser.visibility()->cell, Affine::Identity(), occlusionColor);
    }
    return outline;
}

} // namespace trestle
