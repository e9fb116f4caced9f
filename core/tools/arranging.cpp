#include "core/tools/arranging.h"

#include "core/base/orientation.h"
#include "core/document/object_id.h"
#include "core/tools/selecting.h"

namespace trestle {
namespace {

struct Origin {
    Handle object;
    Eigen::Vector3d position;
};

std::vector<Origin> selectedOrigins(const Editor& editor) {
    std::vector<Origin> origins;
    for (const Handle object : editor.selected(&Kind::transformable)) {
        if (const auto frame = editor.document().frame(object); frame && frame->translation().allFinite()) {
            origins.push_back({object, frame->translation().cast<double>()});
        }
    }
    return origins;
}

Edit moveAlong(const Origin& origin, int axis, double coordinate) {
    return Transform{{origin.object},
                     translationBy(Eigen::Vector3d::Unit(axis) * (coordinate - origin.position[axis]))};
}

} // namespace

Vector3 surfaceUnder(Editor& editor, const Vector2& pixel) {
    if (const auto hit = pickAt(editor, pixel)) {
        return hit->point;
    }
    const Camera& camera = editor.camera;
    const Ray ray = camera.rayThrough(pixel, editor.stage().extent());
    if (const auto floor = editor.stage().floorHeight()) {
        const float distance = (*floor - ray.origin[camera.upAxis]) / ray.direction[camera.upAxis];
        if (distance > 0 && distance < 4 * camera.focusDistance + editor.stage().extent().sizes().norm()) {
            Vector3 point = ray.at(distance);
            point[camera.upAxis] = *floor;
            return point;
        }
    }
    return camera.pointAt(pixel, camera.focusDistance);
}

std::vector<Edit> dropToGround(Editor& editor) {
    const Stage& stage = editor.stage();
    const int up = stage.scene().upAxis;
    const auto notGround = [&](std::size_t node) {
        const Node& placed = stage.scene().nodes[node];
        return stage.state(node).selected || stage.scene().layers[placed.layer].aid ||
               (placed.shell != Shell::None && !placed.solid);
    };
    std::vector<Edit> edits;
    for (Origin origin : selectedOrigins(editor)) {
        const Kind& kind = kindOf(editor.document(), origin.object);
        if (!kind.classKind && !kind.ownerKind) {
            origin.position[up] = stage.boundsOf({&origin.object, 1}).min()[up];
        }
        // From a little above, so that what stands on the ground already finds it again.
        const Ray down{origin.position.cast<float>() + Vector3::Unit(up) * stage.scene().gridStep / 4,
                       -Vector3::Unit(up)};
        if (const auto hit = editor.picker().pickSolid(down, editor.camera, notGround)) {
            edits.push_back(moveAlong(origin, up, hit->point[up]));
        } else if (stage.floorHeight() && *stage.floorHeight() < down.origin[up]) {
            edits.push_back(moveAlong(origin, up, *stage.floorHeight()));
        }
    }
    return edits;
}

std::vector<Edit> alignOrigins(const Editor& editor, int axis) {
    const std::vector<Origin> origins = selectedOrigins(editor);
    std::vector<Edit> edits;
    edits.reserve(origins.size());
    for (const Origin& origin : origins) {
        edits.push_back(moveAlong(origin, axis, origins.back().position[axis]));
    }
    return edits;
}

std::vector<Edit> distributeOrigins(const Editor& editor, int axis) {
    const std::vector<Origin> origins = selectedOrigins(editor);
    if (origins.size() < 3) {
        return {};
    }
    const auto along = [&](const Origin& origin) { return origin.position[axis]; };
    double from = along(std::ranges::min(origins, {}, along));
    double to = along(std::ranges::max(origins, {}, along));
    if (along(origins.front()) > along(origins.back())) {
        std::swap(from, to);
    }
    std::vector<Edit> edits;
    for (std::size_t i = 0; i < origins.size(); ++i) {
        const double fraction = static_cast<double>(i) / static_cast<double>(origins.size() - 1);
        edits.push_back(moveAlong(origins[i], axis, std::lerp(from, to, fraction)));
    }
    return edits;
}

std::vector<Edit> snapOrigins(const Editor& editor, float step) {
    std::vector<Edit> edits;
    for (const Origin& origin : selectedOrigins(editor)) {
        const Eigen::Vector3d onGrid = (origin.position / step).array().round() * step;
        edits.emplace_back(Transform{{origin.object}, translationBy(onGrid - origin.position)});
    }
    return edits;
}

Eigen::Vector3d nudgeOffset(const Camera& camera, const Vector3& rightAheadUp) {
    int axis = 0;
    camera.right().cwiseAbs().maxCoeff(&axis);
    const Vector3 right = Vector3::Unit(axis) * (camera.right()[axis] < 0 ? -1 : 1);
    const Vector3 up = Vector3::Unit(camera.upAxis);
    return (rightAheadUp.x() * right + rightAheadUp.y() * up.cross(right) + rightAheadUp.z() * up)
        .cast<double>();
}

} // namespace trestle
