#include "core/view/camera.h"

#include <algorithm>

namespace trestle {
namespace {

constexpr float quarterTurn = std::numbers::pi_v<float> / 2;
const float viewSlope = std::tan(Camera::fieldOfView / 2);

Vector3 fromZUp(int upAxis, float x, float y, float z) {
    return upAxis == 2 ? Vector3(x, y, z) : Vector3(x, z, -y);
}

/// The least and the greatest depth of the box, with the point of interest taken in.
std::pair<float, float> depthRange(const Camera& camera, Box box) {
    box.extend(camera.focus());
    const float middle = camera.depthOf(box.center());
    const float reach = camera.forward().cwiseAbs().dot(box.sizes()) / 2 + camera.focusDistance / 2;
    return {middle - reach, middle + reach};
}

} // namespace

Vector3 Camera::forward() const {
    return fromZUp(upAxis, -std::sin(yaw) * std::cos(pitch), std::cos(yaw) * std::cos(pitch),
                   std::sin(pitch));
}

Vector3 Camera::right() const {
    return fromZUp(upAxis, std::cos(yaw), std::sin(yaw), 0);
}

Matrix4 Camera::viewProjection(const Box& content) const {
    Matrix4 view = Matrix4::Identity();
    view.topLeftCorner<3, 3>() << right().transpose(), up().transpose(), -forward().transpose();
    view.topRightCorner<3, 1>() = -view.topLeftCorner<3, 3>() * position;

    auto [nearest, farthest] = depthRange(*this, content);
    Matrix4 projection = Matrix4::Zero();
    projection(1, 1) = 1 / (viewSlope * (orthographic ? focusDistance : 1));
    projection(0, 0) = projection(1, 1) * viewSize.y() / viewSize.x();
    if (orthographic) {
        projection.row(2) << 0, 0, -2 / (farthest - nearest), -(farthest + nearest) / (farthest - nearest);
        projection(3, 3) = 1;
    } else {
        // As far out as it can be, for the sake of the depth buffer.
        nearest = std::min(farthest / 2000, focusDistance / 20);
        projection.row(2) << 0, 0, -(farthest + nearest) / (farthest - nearest),
            -2 * farthest * nearest / (farthest - nearest);
        projection(3, 2) = -1;
    }
    return projection * view;
}

Ray Camera::rayThrough(const Vector2& pixel, const Box& content) const {
    if (orthographic) {
        return {pointAt(pixel, depthRange(*this, content).first), forward()};
    }
    return {position, (pointAt(pixel, focusDistance) - position).normalized()};
}

Vector3 Camera::pointAt(const Vector2& pixel, float depth) const {
    const Vector2 offset = (pixel - viewSize / 2) * unitsPerPixel(depth);
    return position + depth * forward() + offset.x() * right() - offset.y() * up();
}

std::optional<Vector2> Camera::pixelOf(const Vector3& point) const {
    const float scale = unitsPerPixel(depthOf(point));
    if (!(scale > 0)) {
        return std::nullopt;
    }
    return viewSize / 2 + Vector2((point - position).dot(right()), -(point - position).dot(up())) / scale;
}

float Camera::unitsPerPixel(float depth) const {
    return 2 * viewSlope * (orthographic ? focusDistance : depth) / viewSize.y();
}

void Camera::frame(std::span<const Vector3> points) {
    Matrix3 toView;
    toView << right().transpose(), up().transpose(), forward().transpose();
    Box seen;
    for (const Vector3& point : points) {
        seen.extend(toView * point);
    }
    if (seen.isEmpty() || !seen.sizes().allFinite()) {
        return;
    }
    constexpr float margin = 1.12F;
    float distance = 1e-2F;
    for (const Vector3& point : points) {
        const Vector3 offset = toView * point - seen.center();
        const float across =
            std::max(std::abs(offset.y()), std::abs(offset.x()) * viewSize.y() / viewSize.x());
        distance = std::max(distance, margin * across / viewSlope - (orthographic ? 0 : offset.z()));
    }
    focusDistance = distance;
    position = toView.transpose() * seen.center() - distance * forward();
}

void Camera::frame(const Box& box) {
    frame(cornersOf(box));
}

void Camera::look(const Vector2& radians) {
    orthographic = false;
    yaw -= radians.x();
    pitch = std::clamp(pitch - radians.y(), -quarterTurn, quarterTurn);
}

void Camera::orbit(const Vector3& pivot, const Vector2& radians) {
    const Vector3 offset = pivot - position;
    const Vector3 local(offset.dot(right()), offset.dot(up()), orthographic ? focusDistance : depthOf(pivot));
    look(radians);
    position = pivot - local.x() * right() - local.y() * up() - local.z() * forward();
    focusDistance = std::max(local.z(), 1e-2F);
}

void Camera::pan(const Vector2& pixels, float depth) {
    position += (pixels.y() * up() - pixels.x() * right()) * unitsPerPixel(depth);
}

void Camera::zoom(const Vector3& target, float factor) {
    const float distance = (orthographic ? focusDistance : depthOf(target)) * factor;
    if ((distance > 1e-2F || factor > 1) && distance < 1e7F) {
        position = target + (position - target) * factor;
        focusDistance = distance;
    }
}

void Camera::viewFrom(Side side) {
    const Vector3 centre = focus();
    yaw = side == Side::Right ? quarterTurn : 0;
    pitch = side == Side::Top ? -quarterTurn : 0;
    orthographic = true;
    position = centre - focusDistance * forward();
}

std::vector<Vector3> cornersOf(const Box& box) {
    std::vector<Vector3> corners;
    for (int corner = 0; corner < 8 && !box.isEmpty(); ++corner) {
        corners.push_back(box.corner(Box::CornerType(corner)));
    }
    return corners;
}

} // namespace trestle
