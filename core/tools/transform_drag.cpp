#include "core/tools/transform_drag.h"

#include "core/document/object_id.h"
#include "core/editing/expression.h"
#include "core/tools/grips.h"
#include "core/tools/surface_point.h"

namespace trestle {
namespace {

constexpr std::array<const char*, 3> modeVerbs{"Move", "Rotate", "Scale"};

/// Empty where the ray runs away from the plane or nearly along it.
std::optional<Vector3> meetPlane(const Ray& ray, const Vector3& point, const Vector3& normal,
                                 bool eitherWay) {
    const float slope = ray.direction.dot(normal);
    const float distance = (point - ray.origin).dot(normal) / slope;
    return std::abs(slope) > 0.02F && (distance > 0 || eitherWay) ? std::optional(ray.at(distance))
                                                                  : std::nullopt;
}

} // namespace

TransformDrag::TransformDrag(Editor& editor, const ToolSettings& settings, TransformMode mode,
                             Constraint constraint, const Pivot& pivot, const Pointer& start,
                             const Vector3& grabbed)
    : editor_(editor), settings_(settings), mode_(mode), constraint_(constraint), pivot_(pivot),
      grabbed_(grabbed), objects_(editor.selected(&Kind::transformable)), start_(start), pointer_(start) {
    if (mode == TransformMode::Move && settings.snapsToVertices) {
        heldVertex_ = nearestOnScreen(editor.camera, editor.stage().pointsOf(objects_), start.pixel,
                                      std::numeric_limits<float>::infinity())
                          .value_or(pivot.origin);
        movedOwners_ = editor.selectedOwners();
        std::ranges::sort(movedOwners_);
        editor.picker().hold(true);
    }
}

TransformDrag::~TransformDrag() {
    editor_.picker().hold(false);
    editor_.cancelPreview();
}

void TransformDrag::moveTo(const Pointer& pointer) {
    const Vector2 centre = editor_.camera.pixelOf(pivot_.origin).value_or(editor_.camera.viewSize / 2);
    const Vector2 from = pointer_.pixel - centre;
    const Vector2 to = pointer.pixel - centre;
    sweptDegrees_ += std::atan2(from.y() * to.x() - from.x() * to.y(), from.dot(to)) / radiansPerDegree;
    pointer_ = pointer;
    if (heldVertex_) {
        targetVertex_ = vertexNear(editor_, pointer.pixel, [&](std::size_t node) {
            return isOrLiesBelow(editor_.document(), editor_.stage().scene().nodes[node].object,
                                 movedOwners_);
        });
    }
    refresh();
}

void TransformDrag::type(char key) {
    if (const std::size_t place = std::string_view("xyzXYZ").find(key); place != std::string_view::npos) {
        const Constraint asked{place < 3 ? Constraint::Type::Axis : Constraint::Type::Plane,
                               static_cast<int>(place % 3)};
        constraint_ = asked == constraint_ ? Constraint() : asked;
    } else if (key == '\b') {
        typed_.resize(typed_.empty() ? 0 : typed_.size() - 1);
    } else if (std::string_view("0123456789.,+-*/()").find(key) != std::string_view::npos) {
        typed_ += key;
    }
    refresh();
}

void TransformDrag::finish() {
    if (!typed_.empty() && !evaluate(typed_)) {
        fail("\"{}\" is not a number", typed_);
    }
    editor_.perform({fmt::format("{} {}", modeVerbs[static_cast<int>(mode_)],
                                 describeObjects(editor_.document(), objects_)),
                     withSmoothing(editor_, edits(), settings_.handlesInLine), repeatOfTransform(request())});
}

std::string TransformDrag::readout() const {
    if (!refusal_.empty()) {
        return refusal_;
    }
    std::string text = modeVerbs[static_cast<int>(mode_)];
    const Eigen::Vector3d amount = amounts();
    for (int axis = 0; axis < 3; ++axis) {
        if (mode_ == TransformMode::Rotate ? axis == turnAxis() : constraint_.allows(axis)) {
            text += fmt::format("  {} {:.6g}{}", "XYZ"[axis], std::round(amount[axis] * 1000) / 1000 + 0.0,
                                mode_ == TransformMode::Rotate ? "°" : "");
        }
    }
    return typed_.empty() ? text : fmt::format("{}  [{}]", text, typed_);
}

Overlay TransformDrag::guides() const {
    Overlay lines;
    const float reach = 4 * editor_.camera.focusDistance;
    for (int axis = 0; axis < 3; ++axis) {
        const bool held = constraint_.type != Constraint::Type::Free && constraint_.allows(axis);
        if (mode_ == TransformMode::Rotate ? axis == turnAxis() : held) {
            const Vector3 along = reach * pivot_.axes.col(axis);
            lines.lines.push_back({pivot_.origin - along, pivot_.origin + along, axisColors[axis]});
        }
    }
    if (heldVertex_) {
        lines.dots.push_back({*heldVertex_ + pivot_.axes * amounts().cast<float>(), toolColor});
        lines.explain({toolColor, "Vertex that snaps"});
    }
    if (targetVertex_) {
        lines.labels.push_back({*targetVertex_, "Vertex", toolColor});
    }
    return lines;
}

Eigen::Vector3d TransformDrag::amounts() const {
    const std::optional<double> typed = evaluate(typed_);
    if (mode_ == TransformMode::Rotate) {
        const bool facesEye = pivot_.axes.col(turnAxis()).dot(editor_.camera.forward()) < 0;
        const double dragged = snapped(facesEye ? sweptDegrees_ : -sweptDegrees_, settings_.angleStep);
        return Eigen::Vector3d::Unit(turnAxis()) * typed.value_or(dragged);
    }
    const bool scaling = mode_ == TransformMode::Scale;
    Eigen::Vector3d amount = scaling ? Eigen::Vector3d::Constant(typed.value_or(draggedFactor()))
                             : typed ? Eigen::Vector3d::Constant(*typed)
                                     : draggedOffset();
    // A number typed for a free move goes along X.
    const bool alongX = typed && !scaling && constraint_.type == Constraint::Type::Free;
    for (int axis = 0; axis < 3; ++axis) {
        if (!constraint_.allows(axis) || (alongX && axis != 0)) {
            amount[axis] = scaling ? 1 : 0;
        }
    }
    return amount;
}

Eigen::Vector3d TransformDrag::draggedOffset() const {
    if (heldVertex_ && targetVertex_) {
        return pivot_.axes.transpose().cast<double>() *
               (targetVertex_->cast<double>() - heldVertex_->cast<double>());
    }
    const Camera& camera = editor_.camera;
    const Ray from = camera.rayThrough(start_.pixel);
    const Ray to = camera.rayThrough(pointer_.pixel);
    const Vector3 axis = pivot_.axes.col(constraint_.axis);
    // A free move slides over the ground, unless that is seen edge on.
    Vector3 normal =
        std::abs(from.direction[camera.upAxis]) > 0.15F ? Vector3::Unit(camera.upAxis) : camera.forward();
    if (constraint_.type == Constraint::Type::Plane) {
        normal = axis;
    } else if (constraint_.type == Constraint::Type::Axis) {
        normal = axis.cross(from.direction.cross(axis)).normalized();
    }
    const auto first = meetPlane(from, grabbed_, normal, true);
    const auto second = meetPlane(to, grabbed_, normal, camera.orthographic);
    if (!first || !second) {
        return Eigen::Vector3d::Zero();
    }
    Vector3 offset = *second - *first;
    if (Eigen::Index flat = 0; normal.cwiseAbs().maxCoeff(&flat) > 0.999999F) {
        offset[flat] = 0;
    }
    return (pivot_.axes.transpose() * offset).cast<double>().unaryExpr([&](double along) {
        return snapped(along, settings_.gridStep);
    });
}

double TransformDrag::draggedFactor() const {
    const Vector2 centre = editor_.camera.pixelOf(pivot_.origin).value_or(editor_.camera.viewSize / 2);
    const Vector2 lever = start_.pixel - centre;
    const Vector2 moved = pointer_.pixel - start_.pixel;
    // From the centre there is no lever to pull on, so right and up grow.
    const double growth = lever.norm() < 20 ? (moved.x() - moved.y()) / Gizmo::reachInPixels
                                            : moved.dot(lever) / lever.squaredNorm();
    return std::max(snapped(1 + growth, 0.1), 0.01);
}

int TransformDrag::turnAxis() const {
    return constraint_.type == Constraint::Type::Free ? editor_.camera.upAxis : constraint_.axis;
}

double TransformDrag::snapped(double value, double step) const {
    return settings_.snapping != pointer_.control ? std::round(value / step) * step : value;
}

TransformRequest TransformDrag::request() const {
    return {modeVerbs[static_cast<int>(mode_)], mode_, amounts(), settings_, editor_.pivot};
}

std::vector<Edit> TransformDrag::edits() const {
    return transformEdits(*editor_.history().current(), objects_, request(), pivot_);
}

void TransformDrag::refresh() {
    try {
        editor_.preview(withSmoothing(editor_, edits(), settings_.handlesInLine));
        refusal_.clear();
    } catch (const Error& error) {
        refusal_ = error.what();
    }
}

} // namespace trestle
