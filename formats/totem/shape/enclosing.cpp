#include "formats/totem/shape/enclosing.h"

#include "formats/totem/codec/limits.h"

namespace trestle::totem {
namespace {

/// More than the rounding error of a float at that place.
float slackAt(const Vector3& point) {
    return 1e-6F * point.cwiseAbs().maxCoeff();
}

float reachFrom(const Vector3& centre, PointSpan points) {
    float squared = 0;
    for (const Vector3& point : points) {
        squared = std::max(squared, (point - centre).squaredNorm());
    }
    return std::sqrt(squared);
}

float safeRadius(const Vector3& centre, float reach) {
    return reach * 1.00001F + slackAt(centre);
}

bool insideCube(const Affine& toCube, PointSpan points, float tolerance) {
    if (points.empty()) {
        return true;
    }
    const Eigen::Array3f limit =
        1 + tolerance + toCube.linear().cwiseAbs().rowwise().sum().array() * slackAt(points.front()) / 2;
    return limit.allFinite() && std::ranges::all_of(points, [&](const Vector3& point) {
               return ((toCube * point).array().abs() <= limit).all();
           });
}

} // namespace

Box boxOf(PointSpan points) {
    Box box;
    for (const Vector3& point : points) {
        box.extend(point);
    }
    return box;
}

Box padded(const Box& box) {
    const float pad = 1e-3F + 1e-4F * box.sizes().maxCoeff() + slackAt(box.min()) + slackAt(box.max());
    return {box.min() - Vector3::Constant(pad), box.max() + Vector3::Constant(pad)};
}

Sphere sphereRound(PointSpan points) {
    const Vector3 centre = boxOf(points).center();
    return {centre, safeRadius(centre, reachFrom(centre, points))};
}

bool isValid(const Sphere& sphere) {
    return withinLimits(sphere.centre / 4) && sphere.radius >= 0 && std::isfinite(sphere.radius);
}

bool sameSphere(const Sphere& first, const Sphere& second) {
    return (!isValid(first) && !isValid(second)) ||
           (first.centre == second.centre && first.radius == second.radius);
}

void grow(Sphere& sphere, PointSpan points) {
    if (!isValid(sphere)) {
        sphere = sphereRound(points);
    } else if (const float reach = reachFrom(sphere.centre, points); reach > sphere.radius * 1.000001F) {
        sphere.radius = safeRadius(sphere.centre, reach);
    }
}

void grow(Sphere& sphere, const Sphere& inner) {
    if (!isValid(sphere)) {
        sphere = inner;
    } else if (const float reach = (inner.centre - sphere.centre).norm() + inner.radius;
               reach > sphere.radius) {
        sphere.radius = safeRadius(sphere.centre, reach);
    }
}

void setBox(StoredBox& stored, const Box& box) {
    stored.inverseReach = (box.sizes() / 2).cwiseInverse();
    stored.toCube.setIdentity();
    stored.toCube.diagonal().head<3>() = stored.inverseReach;
    stored.toCube.col(3).head<3>() = -box.center().cwiseProduct(stored.inverseReach);
}

void refit(PatchBounds& bounds, PointSpan net) {
    bounds.sphere = sphereRound(net);
    setBox(bounds.box, padded(boxOf(net)));
    bounds.cacheSlot = 0xFFFF;
}

std::optional<Affine> placementOf(const StoredBox& box) {
    const Affine placement = Affine(box.toCube).cast<double>().inverse().cast<float>();
    return withinLimits(placement.matrix() / 4) ? std::optional(placement) : std::nullopt;
}

void grow(StoredBox& stored, PointSpan points) {
    if (insideCube(Affine(stored.toCube), points, 1e-6F)) {
        return;
    }
    Box box = padded(boxOf(points));
    if (const auto placement = placementOf(stored)) {
        box.extend(transformed(Box(-Vector3::Ones(), Vector3::Ones()), *placement));
    }
    setBox(stored, box);
}

bool encloses(const Sphere& sphere, PointSpan points) {
    return isValid(sphere) &&
           reachFrom(sphere.centre, points) <= sphere.radius * 1.001F + 1e-4F + slackAt(sphere.centre);
}

bool encloses(const StoredBox& box, PointSpan points) {
    return insideCube(Affine(box.toCube), points, 1e-3F);
}

bool encloses(const PatchBounds& bounds, PointSpan points) {
    return encloses(bounds.sphere, points) && encloses(bounds.box, points);
}

bool runsBackwards(const StoredBox& box, PointSpan points) {
    const std::optional<Affine> inverse = placementOf(box);
    return !encloses(box, points) && inverse && insideCube(*inverse, points, 1e-3F);
}

} // namespace trestle::totem
