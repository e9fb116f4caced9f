#include "core/view/detail.h"

#include "core/view/stage.h"

#include <algorithm>

namespace trestle {

Detail detailBetween(std::span<const float> lodDepths, float depth) {
    const int last = static_cast<int>(lodDepths.size()) - 1;
    if (last < 1 || depth <= lodDepths.front()) {
        return {0, 0};
    }
    if (depth > lodDepths.back()) {
        return {last, 0};
    }
    int lod = 0;
    while (lod + 1 < last && !(depth <= lodDepths[lod + 1])) {
        ++lod;
    }
    const float fraction = (depth - lodDepths[lod]) / (lodDepths[lod + 1] - lodDepths[lod]);
    return {lod, fraction > 0 ? std::min(fraction, 1.0F) : 0};
}

Detail detailAtDepth(const LodDistances& distances, float depth) {
    return detailBetween(std::array{distances.nearDistance, distances.midDistance, distances.farDistance},
                         depth);
}

std::vector<float> lodDepthsOf(const Node& node) {
    if (node.lodDepths || !node.lodDistances) {
        return node.lodDepths ? *node.lodDepths : std::vector<float>();
    }
    return {node.lodDistances->nearDistance, node.lodDistances->midDistance, node.lodDistances->farDistance};
}

Frustum::Frustum(const Camera& camera) {
    const Matrix4 clip = camera.viewProjection({});
    sides_ = {clip.row(3) + clip.row(0), clip.row(3) - clip.row(0), clip.row(3) + clip.row(1),
              clip.row(3) - clip.row(1)};
}

bool Frustum::touches(const Box& box) const {
    const Vector3 centre = box.center();
    const Vector3 reach = box.sizes() / 2;
    return !box.isEmpty() && std::ranges::all_of(sides_, [&](const Eigen::Vector4f& side) {
        return side.head<3>().dot(centre) + side.w() + side.head<3>().cwiseAbs().dot(reach) >= 0;
    });
}

int stepsForView(const Stage& stage, const Camera& camera) {
    constexpr float pixelsPerStep = 12;
    constexpr double triangleBudget = 1.5e6;
    const Scene& scene = stage.scene();
    const Frustum frustum(camera);
    double patches = 0;
    float widest = 0;
    for (std::size_t index = 0; index < scene.nodes.size(); ++index) {
        const Node& node = scene.nodes[index];
        if (!node.model || !(node.patchSize > 0)) {
            continue;
        }
        patches += static_cast<double>(node.model->lods[0].triangleCount()) /
                   (2 * scene.builtSteps * scene.builtSteps);
        if (const Box& bounds = stage.state(index).bounds; stage.isShown(index) && frustum.touches(bounds)) {
            const float distance = std::max(bounds.exteriorDistance(camera.position), node.patchSize);
            widest = std::max(widest, node.patchSize / camera.unitsPerPixel(distance));
        }
    }
    int steps = 1;
    while (steps < stepLimit && static_cast<float>(steps) * pixelsPerStep < widest &&
           patches * 8 * steps * steps <= triangleBudget) {
        steps *= 2;
    }
    return steps;
}

DetailChooser::DetailChooser(const Stage& stage, const Camera& camera)
    : settings_(stage.settings), camera_(settings_.frozenCamera.value_or(camera)),
      forward_(camera_.forward()) {
    if (settings_.frozenCamera) {
        frozenFrustum_.emplace(camera_);
    }
    if ((settings_.gameView || settings_.occlusionView) && stage.scene().visibilityAt) {
        visibility_ = stage.scene().visibilityAt(camera_.position);
    }
}

bool DetailChooser::isOccluded(const Node& node) const {
    return visibility_ && visibility_->hides(node.visibilityBit);
}

bool DetailChooser::isSpeck(const Node& node, float depth) const {
    constexpr float speckRadius = 4;
    return !node.hasLodsByDepth() && !settings_.lod && depth - node.sphere.radius > node.drawDistance &&
           node.sphere.radius < speckRadius * camera_.unitsPerPixel(depth);
}

std::optional<Detail> DetailChooser::detailOf(const Node& node, const Box& bounds) const {
    if (!node.model || node.model->lods.empty()) {
        return std::nullopt;
    }
    if (!node.hasLodsByDepth() && !node.skippedByGame && std::isinf(node.drawDistance) &&
        node.visibilityBit < 0) {
        return Detail{0, settings_.steps ? settings_.morph : 0};
    }
    const float depth = (node.sphere.centre - camera_.position).dot(forward_);
    if (settings_.gameView
            ? node.skippedByGame || depth - node.sphere.radius > node.drawDistance || isOccluded(node)
            : isSpeck(node, depth)) {
        return std::nullopt;
    }
    if (frozenFrustum_ && !frozenFrustum_->touches(bounds)) {
        return std::nullopt;
    }
    Detail detail = settings_.lod       ? Detail{*settings_.lod, settings_.morph}
                    : node.lodDepths    ? detailBetween(*node.lodDepths, depth)
                    : node.lodDistances ? detailAtDepth(*node.lodDistances, depth)
                                        : Detail{};
    detail.lod = std::min(detail.lod, static_cast<int>(node.model->lods.size()) - 1);
    // A placement whose far LOD is empty would vanish from a framed level.
    while (!settings_.gameView && !settings_.lod && detail.lod > 0 &&
           node.model->lods[detail.lod].meshes.empty()) {
        detail = {detail.lod - 1, 1};
    }
    return detail;
}

} // namespace trestle
