#include "core/view/guides.h"

#include "core/base/text.h"
#include "core/tools/gizmo.h"
#include "core/view/detail.h"

namespace trestle {
namespace {

/// The outline is what marks the selection; these lines only add to it.
constexpr Color faintSelection{selectionColor.r, selectionColor.g, selectionColor.b, 130};

void addBrackets(Overlay& overlay, const Node& node) {
    Overlay edges;
    edges.addBox(node.model->bounds, node.transform, faintSelection);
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
                faintSelection);
        }
    }
}

/// The selected placements, if they are few.
std::vector<const Node*> ringedNodes(const Stage& stage) {
    constexpr std::size_t ringedLimit = 4;
    std::vector<const Node*> nodes;
    for (std::size_t index = 0; stage.settings.showsLodRings && index < stage.scene().nodes.size(); ++index) {
        if (stage.state(index).selected && stage.isShown(index) &&
            stage.scene().nodes[index].hasLodsByDepth()) {
            nodes.push_back(&stage.scene().nodes[index]);
        }
    }
    return nodes.size() <= ringedLimit ? nodes : std::vector<const Node*>();
}

Color ringColor(std::size_t ring) {
    return lodColors[std::min(ring, lodColors.size() - 1)];
}

std::string ringMeaning(std::size_t ring) {
    return ring == 0 ? "LOD 0 starts to morph" : fmt::format("LOD {} takes over", ring);
}

} // namespace

Overlay flatViewGrid(const Camera& camera, float step) {
    constexpr float leastPixels = 28;
    constexpr int majorEvery = 4;
    Overlay grid;
    const float least = leastPixels * camera.unitsPerPixel(camera.focusDistance);
    if (!camera.orthographic || !std::isnormal(least / step) || least < 0) {
        return grid;
    }
    step *= std::exp2(std::max(std::ceil(std::log2(least / step)), 0.0F));
    Box view(camera.pointAt(Vector2::Zero(), camera.focusDistance));
    view.extend(camera.pointAt(camera.viewSize, camera.focusDistance));
    int facing = 0;
    camera.forward().cwiseAbs().maxCoeff(&facing);
    for (const int axis : {(facing + 1) % 3, (facing + 2) % 3}) {
        const double first = std::ceil(view.min()[axis] / step);
        for (int line = 0; static_cast<float>(line) * leastPixels <= camera.viewSize.maxCoeff(); ++line) {
            const double number = first + line;
            const bool isMajor = std::fmod(number, majorEvery) == 0;
            Line drawn{view.min(), view.max(), {150, 160, 174, std::uint8_t(isMajor ? 120 : 55)}};
            drawn.from[axis] = drawn.to[axis] = static_cast<float>(number * step);
            drawn.color = number == 0 ? axisColors[3 - facing - axis] : drawn.color;
            if (drawn.from[axis] <= view.max()[axis]) {
                grid.lines.push_back(drawn);
            }
        }
    }
    grid.explain({{150, 160, 174}, fmt::format("Grid step {}", step), LegendEntry::Swatch::Line});
    return grid;
}

Overlay stageLegend(const Stage& stage) {
    const ViewSettings& settings = stage.settings;
    Overlay overlay;
    overlay.legend = settings.faceLegend;
    for (std::size_t lod = 0; settings.tintByLod && lod < lodColors.size(); ++lod) {
        overlay.explain({lodColors[lod], fmt::format("LOD {}", lod)});
    }
    std::vector<bool> layerSeen(stage.scene().layers.size());
    bool hasSkipped = false;
    bool hasMarkedBacks = false;
    for (std::size_t index = 0; index < stage.scene().nodes.size(); ++index) {
        if (const Node& node = stage.scene().nodes[index]; stage.isShown(index)) {
            layerSeen[node.layer] = layerSeen[node.layer] || !stage.state(index).faceColors;
            hasSkipped = hasSkipped || node.skippedByGame;
            hasMarkedBacks = hasMarkedBacks || stage.scene().layers[node.layer].marksBacks;
        }
    }
    for (std::size_t layer = 0; layer < layerSeen.size(); ++layer) {
        if (layerSeen[layer]) {
            overlay.add({.legend = stage.scene().layers[layer].legend});
        }
    }
    if (!settings.backfaceCulling && hasMarkedBacks) {
        overlay.explain({{90, 90, 90}, "Dark stripes: the back of a face, which is not solid"});
    }
    if (hasSkipped && !settings.gameView) {
        overlay.explain({skippedColor, "Striped: the game never draws it"});
    }
    if (settings.occlusionView) {
        overlay.explain({occlusionColor, "Striped: occluded from the camera's cell"});
    }
    return overlay;
}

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
    const Vector3 across = Vector3::Unit((stage.scene().upAxis + 1) % 3);
    const Vector3 along = Vector3::Unit((stage.scene().upAxis + 2) % 3);
    Overlay rings;
    for (const Node* node : ringedNodes(stage)) {
        for (std::size_t ring = 0; const float radius : lodDepthsOf(*node)) {
            rings.addCircle(node->sphere.centre, radius * across, radius * along, ringColor(ring));
            rings.explain({ringColor(ring), "Ring: " + ringMeaning(ring), LegendEntry::Swatch::Line});
            ++ring;
        }
    }
    return rings;
}

Overlay lodRingLabels(const Stage& stage, const Camera& camera) {
    constexpr int places = 32;
    Overlay overlay;
    const std::vector<const Node*> nodes = ringedNodes(stage);
    const std::vector<float> radii = nodes.empty() ? std::vector<float>() : lodDepthsOf(*nodes.front());
    const Eigen::AlignedBox2f view(0.3F * camera.viewSize, 0.85F * camera.viewSize);
    for (std::size_t ring = 0; ring < radii.size(); ++ring) {
        for (int place = 0; place < places; ++place) {
            const Eigen::AngleAxisf turn(2 * std::numbers::pi_v<float> * static_cast<float>(place) / places,
                                         Vector3::Unit(camera.upAxis));
            const Vector3 point = nodes.front()->sphere.centre + radii[ring] * (turn * camera.right());
            if (const auto pixel = camera.pixelOf(point); pixel && view.contains(*pixel)) {
                overlay.labels.push_back(
                    {point, fmt::format("{} at {:.1f}", ringMeaning(ring), radii[ring]), ringColor(ring)});
                break;
            }
        }
    }
    return overlay;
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
    outline.explain({frozenColor, "The frozen camera", LegendEntry::Swatch::Line});
    return outline;
}

Overlay cellOutline(const Stage& stage, const Camera& camera) {
    Overlay outline;
    if (const DetailChooser chooser(stage, camera); stage.settings.occlusionView && chooser.visibility()) {
        outline.addBox(chooser.visibility()->cell, Affine::Identity(), occlusionColor);
        outline.explain({occlusionColor, "The camera's cell", LegendEntry::Swatch::Line});
    }
    return outline;
}

} // namespace trestle
