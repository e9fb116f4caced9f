#include "core/tools/gizmo.h"

#include "core/base/orientation.h"

namespace trestle {
namespace {

float distanceToSegment(const Vector2& point, const Vector2& from, const Vector2& to) {
    const Vector2 along = to - from;
    const float fraction =
        along.isZero() ? 0 : std::clamp((point - from).dot(along) / along.squaredNorm(), 0.0F, 1.0F);
    return (from + fraction * along - point).norm();
}

Vector2 perpendicular(const Vector2& vector) {
    return {-vector.y(), vector.x()};
}

bool isInsideConvex(const Vector2& point, const std::vector<Vector2>& corners) {
    std::size_t onLeft = 0;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        onLeft +=
            perpendicular(corners[(i + 1) % corners.size()] - corners[i]).dot(point - corners[i]) > 0 ? 1 : 0;
    }
    return onLeft == 0 || onLeft == corners.size();
}

} // namespace

std::optional<Pivot> pivotOf(const Editor& editor, const ToolSettings& settings, TransformMode mode) {
    return pivotAmong(editor.document(), editor.selected(&Kind::transformable), settings, mode, editor.pivot);
}

std::optional<Pivot> pivotAmong(const Document& document, std::span<const Handle> objects,
                                const ToolSettings& settings, TransformMode mode,
                                const std::optional<Vector3>& placed) {
    Box origins;
    Matrix3 lastAxes = Matrix3::Identity();
    for (const Handle object : objects) {
        if (const auto frame = document.frame(object); frame && frame->matrix().allFinite()) {
            origins.extend(frame->translation());
            lastAxes = frame->linear();
        }
    }
    if (origins.isEmpty()) {
        return std::nullopt;
    }
    Pivot pivot{placed && mode != TransformMode::Move && !settings.ownPivots ? *placed
                                                                             : Vector3(origins.center())};
    if (settings.localAxes || (mode == TransformMode::Scale && objects.size() == 1)) {
        pivot.axes = rotationFromDegrees(rotationOf(lastAxes).cast<double>()).cast<float>();
    }
    return pivot;
}

Gizmo::Gizmo(const Pivot& pivot, TransformMode mode, const Camera& camera)
    : pivot_(pivot), mode_(mode), camera_(camera) {
    const auto centre = camera.pixelOf(pivot.origin);
    if (!centre) {
        return;
    }
    for (int axis = 0; axis < 3; ++axis) {
        if (mode == TransformMode::Rotate) {
            addRing(axis);
        } else {
            addPlane(axis);
            addAxis(axis);
        }
    }
    if (mode != TransformMode::Rotate) {
        addSquare({}, *centre, 5);
    }
}

std::optional<Constraint> Gizmo::handleAt(const Vector2& pixel) const {
    std::optional<Constraint> nearest;
    float least = 7;
    for (const Shape& shape : shapes_) {
        float distance = shape.filled && isInsideConvex(pixel, shape.points) ? 0 : least;
        for (std::size_t i = 0; i + 1 < shape.points.size(); ++i) {
            distance = std::min(distance, distanceToSegment(pixel, shape.points[i], shape.points[i + 1]));
        }
        if (distance < least) {
            least = distance;
            nearest = shape.handle;
        }
    }
    return nearest;
}

Overlay Gizmo::overlay(const std::optional<Constraint>& highlighted) const {
    Overlay drawn;
    for (const Shape& shape : shapes_) {
        const bool lit = shape.handle == highlighted;
        Color color = lit                                           ? toolColor
                      : shape.handle.type == Constraint::Type::Free ? Color{235, 235, 235}
                                                                    : axisColors[shape.handle.axis];
        if (shape.filled) {
            color.a = shape.handle.type == Constraint::Type::Plane && !lit ? 150 : 255;
            addScreenFace(drawn, camera_, shape.points, color);
            continue;
        }
        for (std::size_t i = 0; i + 1 < shape.points.size(); ++i) {
            addScreenLine(drawn, camera_, shape.points[i], shape.points[i + 1], lit ? 4 : 2.5F, color);
        }
    }
    return drawn;
}

void Gizmo::addAxis(int axis) {
    const Constraint handle{Constraint::Type::Axis, axis};
    const Vector2 centre = pixelAt(Vector3::Zero());
    const Vector2 tip = pixelAt(Vector3::Unit(axis));
    // An axis that points at the eye cannot be dragged along.
    if ((tip - centre).norm() < 14) {
        return;
    }
    const Vector2 along = (tip - centre).normalized();
    shapes_.push_back({handle, {centre + 10 * along, tip}});
    if (mode_ == TransformMode::Scale) {
        addSquare(handle, tip, 5.5F);
    } else {
        shapes_.push_back({handle,
                           {tip + 6 * perpendicular(along), tip + 16 * along, tip - 6 * perpendicular(along)},
                           true});
    }
}

void Gizmo::addPlane(int axis) {
    const Vector3 sight = camera_.rayThrough(pixelAt(Vector3::Zero())).direction;
    if (std::abs(sight.dot(pivot_.axes.col(axis))) < 0.2F) {
        return;
    }
    const auto corner = [&](float u, float v) {
        return pixelAt(u * Vector3::Unit((axis + 1) % 3) + v * Vector3::Unit((axis + 2) % 3));
    };
    shapes_.push_back({{Constraint::Type::Plane, axis},
                       {corner(0.3F, 0.3F), corner(0.55F, 0.3F), corner(0.55F, 0.55F), corner(0.3F, 0.55F)},
                       true});
}

void Gizmo::addRing(int axis) {
    Overlay circle;
    circle.addCircle(Vector3::Zero(), Vector3::Unit((axis + 1) % 3), Vector3::Unit((axis + 2) % 3), {});
    Shape ring{{Constraint::Type::Axis, axis}, {pixelAt(circle.lines.front().from)}};
    for (const Line& line : circle.lines) {
        ring.points.push_back(pixelAt(line.to));
    }
    shapes_.push_back(std::move(ring));
}

void Gizmo::addSquare(Constraint handle, const Vector2& centre, float reach) {
    const Vector2 diagonal(reach, reach);
    shapes_.push_back({handle,
                       {centre + diagonal, centre + perpendicular(diagonal), centre - diagonal,
                        centre - perpendicular(diagonal)},
                       true});
}

Vector2 Gizmo::pixelAt(const Vector3& offset) const {
    const float reach = reachInPixels * camera_.unitsPerPixel(camera_.depthOf(pivot_.origin));
    return camera_.pixelOf(pivot_.origin + reach * (pivot_.axes * offset)).value_or(Vector2::Zero());
}

void addScreenLine(Overlay& overlay, const Camera& camera, const Vector2& from, const Vector2& to,
                   float width, Color color) {
    const Vector2 aside = perpendicular((to - from).normalized()) * width / 2;
    addScreenFace(overlay, camera, std::array<Vector2, 4>{from + aside, to + aside, to - aside, from - aside},
                  color);
}

void addScreenFace(Overlay& overlay, const Camera& camera, std::span<const Vector2> points, Color color) {
    const auto point = [&](std::size_t i) { return camera.pointAt(points[i], camera.focusDistance); };
    for (std::size_t i = 2; i < points.size(); ++i) {
        overlay.faces.push_back({{point(0), point(i - 1), point(i)}, color});
    }
}

} // namespace trestle
