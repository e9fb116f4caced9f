#include "core/tools/array_copies.h"

#include "core/base/orientation.h"
#include "core/base/text.h"
#include "core/tools/gizmo.h"

namespace trestle {
namespace {

/// The box around objects, lying along the last one's own horizontal axes.
struct Footprint {
    /// At the height of the lowest point.
    Eigen::Vector3d centre;
    /// The directions of the longer and the shorter side, away from the camera.
    Eigen::Vector3d along;
    Eigen::Vector3d across;
    double length = 0;
    double width = 0;
    double height = 0;
};

Footprint footprintOf(const Editor& editor, const std::vector<Handle>& objects) {
    const Scene& scene = editor.stage().scene();
    const Vector3 up = Vector3::Unit(scene.upAxis);
    const Affine frame = editor.document().frame(objects.back()).value_or(Affine::Identity());
    Vector3 side = frame.linear().col(0);
    side[scene.upAxis] = 0;
    side = side.allFinite() && side.norm() > 1e-4F ? side.normalized() : Vector3::UnitX();
    Matrix3 axes;
    axes << side, up.cross(side), up;
    Box box;
    for (const Vector3& point : editor.stage().pointsOf(objects)) {
        box.extend(axes.transpose() * point);
    }
    if (box.isEmpty()) {
        box.extend(frame.matrix().allFinite() ? Vector3(axes.transpose() * frame.translation())
                                              : Vector3::Zero());
    }
    const Vector3 sizes = box.sizes().unaryExpr(
        [&](float size) { return size > scene.gridStep / 100 ? size : scene.gridStep; });
    const int longer = sizes.y() > 1.01F * sizes.x() ? 1 : 0;
    const auto away = [&](int axis) -> Eigen::Vector3d {
        return axes.col(axis).cast<double>() *
               (axes.col(axis).dot(editor.camera.forward()) < -1e-3F ? -1 : 1);
    };
    const Vector3 centre = axes * Vector3(box.center().x(), box.center().y(), box.min().z());
    return {centre.cast<double>(), away(longer),      away(1 - longer),
            sizes[longer],         sizes[1 - longer], sizes.z()};
}

Eigen::Vector3d middleOfOrigins(const Document& document, std::span<const Handle> objects) {
    return pivotAmong(document, objects, {}, TransformMode::Move, {}).value_or(Pivot()).origin.cast<double>();
}

} // namespace

Eigen::Affine3d ArrayRequest::changeOf(std::int64_t copy) const {
    const auto times = static_cast<double>(copy);
    return translationBy(times * step) *
           aboutPivot(rotationFromDegrees(Eigen::Vector3d::Unit(upAxis) * times * degrees), pivot);
}

Command arrayCommand(const Document& document, const std::vector<Handle>& objects,
                     const ArrayRequest& request) {
    const std::int64_t most = arrayLimit / std::max<std::int64_t>(std::ssize(objects), 1);
    if (most == 0) {
        fail("an array makes at most {} objects, and one copy of these would be {}", arrayLimit,
             objects.size());
    }
    if (request.count < 1 || request.count > most) {
        fail("the count must be from 1 to {}, not {}: an array makes at most {} objects", most, request.count,
             arrayLimit);
    }
    EditDraft draft(document);
    std::vector<Handle> all;
    std::vector<Handle> last;
    for (std::int64_t copy = 1; copy <= request.count; ++copy) {
        const Eigen::Affine3d change = request.changeOf(copy);
        const bool turns = !isTranslation(change);
        last = draft.add(
            Duplicate{objects, turns ? Eigen::Vector3d::Zero() : Eigen::Vector3d(change.translation())});
        if (turns) {
            draft.add(Transform{last, change});
        }
        all.insert(all.end(), last.begin(), last.end());
    }
    const auto again = [request, all, last, middle = middleOfOrigins(document, objects)](
                           const Document& later, const std::vector<Handle>& others) {
        ArrayRequest moved = request;
        if (others != all && !request.isPivotFixed) {
            moved.pivot += middleOfOrigins(later, others) - middle;
        }
        return arrayCommand(later, others == all ? last : others, moved);
    };
    return {
        fmt::format("Array of {} of {}", counted(request.count, "copy"), describeObjects(document, objects)),
        draft.edits(),
        {"Array", Repeat::Effect::OtherCopies, again}};
}

ArrayRequest suggestedArray(const Editor& editor, const std::vector<Handle>& objects, ArrayShape shape) {
    constexpr int inAll = 12;
    expect(!objects.empty(), "an array has objects");
    const Footprint footprint = footprintOf(editor, objects);
    ArrayRequest request{.count = std::clamp<std::int64_t>(arrayLimit / std::ssize(objects), 1, inAll - 1),
                         .upAxis = editor.stage().scene().upAxis,
                         .isPivotFixed = editor.pivot.has_value()};
    if (shape == ArrayShape::Line) {
        request.step = footprint.length * footprint.along;
        return request;
    }
    request.degrees = 360.0 / inAll;
    // From the middle of a regular polygon to a side of length 1.
    const double apothem = 0.5 / std::tan(std::numbers::pi / inAll);
    if (shape == ArrayShape::Arc) {
        request.pivot =
            footprint.centre + (apothem * footprint.length + footprint.width / 2) * footprint.across;
    } else {
        // Treads point at the pivot, around a well: where they all met, their collision would be too dense.
        const double radius = footprint.length / 2 + apothem * footprint.width;
        request.pivot = footprint.centre + radius * footprint.along;
        request.step[request.upAxis] = std::min(footprint.height, footprint.width / 2);
    }
    if (editor.pivot) {
        request.pivot = editor.pivot->cast<double>();
    }
    return request;
}

} // namespace trestle
