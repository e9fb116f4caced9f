#include "formats/titanfall/codec/brushes.h"

#include "formats/titanfall/codec/vectors.h"

namespace trestle::titanfall {
namespace {

using Polygon = std::vector<Vector3d>;
using Plane = Eigen::Hyperplane<double, 3>;

constexpr double onPlane = 1e-3;

Eigen::Vector4f readBrushPlane(const Lumps& lumps, std::int64_t firstPlane, std::int64_t side) {
    const std::int64_t back =
        lumps.record(lump::brushPlaneOffsets, side).read<std::uint16_t>(0, "the offset");
    const ByteReader record = lumps.record(lump::planes, firstPlane + side - back);
    const Vector3 normal = record.readVector(0, "the normal");
    const auto distance = record.read<float>(12, "the distance");
    if (!isUsable(normal) || normal.norm() < 1e-3F || !std::isfinite(distance)) {
        record.failAt(0, "this is not a valid plane");
    }
    return {normal.x(), normal.y(), normal.z(), distance};
}

Brush readBrush(const Lumps& lumps, std::size_t number, std::int32_t firstPlane, RunBudget& budget) {
    const ByteReader record = lumps.record(lump::brushes, number);
    Brush brush{record.readVector(0, "the centre"), record.readVector(16, "the extents")};
    if (!isUsable(brush.centre) || !isUsable(brush.extents) || brush.extents.minCoeff() < 0) {
        fail("its box has a negative size or an invalid value");
    }
    const int cutting = record.read<std::uint8_t>(12, "the plane count");
    const std::int64_t first = record.read<std::int32_t>(28, "the first plane");
    const int all = std::max<int>(cutting, record.read<std::uint8_t>(13, "the plane count"));
    brush.cuttingPlanes = cutting;
    if (!budget.take(all)) {
        fail("the brushes claim far more planes than {} holds", lumpTitle(lump::brushPlaneOffsets));
    }
    for (int plane = 0; plane < all; ++plane) {
        brush.planes.push_back(readBrushPlane(lumps, firstPlane, first + plane));
    }
    const std::int64_t firstSide = 6 * std::int64_t{record.read<std::uint16_t>(14, "the index")} + first;
    for (std::int64_t side = firstSide; side < firstSide + 6 + all; ++side) {
        const bool stored = side >= 0 && static_cast<std::size_t>(side) < lumps.count(lump::brushSides);
        brush.sideTextures.push_back(
            stored ? loadUnchecked<std::uint16_t>(lumps[lump::brushSides].data() + 2 * side) & 0x1FF : -1);
    }
    return brush;
}

/// Relative to the brush's centre, in the order of its sides.
std::vector<Plane> sidePlanes(const Brush& brush) {
    std::vector<Plane> planes;
    for (int axis = 0; axis < 3; ++axis) {
        planes.emplace_back(-Vector3d::Unit(axis), -brush.extents[axis]);
        planes.emplace_back(Vector3d::Unit(axis), -brush.extents[axis]);
    }
    for (const Eigen::Vector4f& stored : brush.planes) {
        const Vector3d normal = stored.head<3>().cast<double>();
        planes.emplace_back(normal, normal.dot(brush.centre.cast<double>()) - stored.w()).normalize();
    }
    return planes;
}

Polygon squareOn(const Plane& plane, double reach) {
    const Vector3d middle = -plane.offset() * plane.normal();
    const Vector3d u = reach * plane.normal().unitOrthogonal();
    const Vector3d v = plane.normal().cross(u);
    return {middle - u - v, middle + u - v, middle + u + v, middle - u + v};
}

Polygon behind(const Plane& plane, const Polygon& polygon) {
    Polygon kept;
    for (std::size_t corner = 0; corner < polygon.size(); ++corner) {
        const Vector3d& from = polygon[corner];
        const Vector3d& to = polygon[(corner + 1) % polygon.size()];
        const double fromHeight = plane.signedDistance(from);
        const double toHeight = plane.signedDistance(to);
        if (fromHeight <= onPlane) {
            kept.push_back(from);
        }
        if (std::min(fromHeight, toHeight) < -onPlane && std::max(fromHeight, toHeight) > onPlane) {
            kept.emplace_back(from + (to - from) * (fromHeight / (fromHeight - toHeight)));
        }
    }
    return kept;
}

bool coincide(const Plane& first, const Plane& second) {
    return (first.normal() - second.normal()).norm() < 1e-6 &&
           std::abs(first.offset() - second.offset()) <= onPlane;
}

/// What the other planes leave of a side.
Polygon sidePolygon(const std::vector<Plane>& planes, std::size_t side, double reach) {
    Polygon polygon = squareOn(planes[side], reach);
    for (std::size_t other = 0; other < planes.size() && polygon.size() >= 3; ++other) {
        const bool repeats = other < side && coincide(planes[other], planes[side]);
        polygon = repeats ? Polygon() : behind(planes[other], polygon);
    }
    return polygon;
}

/// A plane that only touches an edge leaves a sliver, as wide as the rounding of its numbers.
bool isSliver(const Polygon& polygon) {
    constexpr double leastWidth = 1.0 / 64;
    Vector3d doubleArea = Vector3d::Zero();
    double perimeter = 0;
    for (std::size_t corner = 0; corner < polygon.size(); ++corner) {
        const Vector3d& next = polygon[(corner + 1) % polygon.size()];
        doubleArea += (polygon[corner] - polygon[0]).cross(next - polygon[0]);
        perimeter += (next - polygon[corner]).norm();
    }
    return doubleArea.norm() <= leastWidth * perimeter;
}

} // namespace

std::vector<Brush> readBrushes(const Lumps& lumps, std::int32_t firstPlane) {
    std::vector<Brush> brushes(lumps.count(lump::brushes));
    RunBudget budget(lumps.count(lump::brushPlaneOffsets));
    for (std::size_t number = 0; number < brushes.size(); ++number) {
        try {
            brushes[number] = readBrush(lumps, number, firstPlane, budget);
        } catch (const Error& error) {
            brushes[number].fault = error.what();
        }
    }
    return brushes;
}

std::vector<BrushFace> facesOf(const Brush& brush) {
    std::vector<BrushFace> faces;
    const std::vector<Plane> planes = brush.fault.empty() ? sidePlanes(brush) : std::vector<Plane>();
    for (std::size_t side = 0; side < planes.size(); ++side) {
        const Polygon polygon = sidePolygon(planes, side, brush.extents.norm() + 1);
        if (!isSliver(polygon)) {
            BrushFace& face = faces.emplace_back(BrushFace{side});
            for (const Vector3d& corner : polygon) {
                face.corners.emplace_back((corner + brush.centre.cast<double>()).cast<float>());
            }
        }
    }
    return faces;
}

bool isInsideBrush(const Brush& brush, const Vector3& point) {
    const Vector3d local = point.cast<double>() - brush.centre.cast<double>();
    return brush.fault.empty() && std::ranges::all_of(sidePlanes(brush), [&](const Plane& side) {
               return side.signedDistance(local) < 0;
           });
}

std::optional<BrushEntry> enterBrush(const Brush& brush, const Ray& ray) {
    const std::vector<Plane> planes = brush.fault.empty() ? sidePlanes(brush) : std::vector<Plane>();
    const Vector3d origin = ray.origin.cast<double>() - brush.centre.cast<double>();
    std::optional<BrushEntry> entry;
    double exit = std::numeric_limits<double>::infinity();
    for (std::size_t side = 0; side < planes.size(); ++side) {
        const double height = planes[side].signedDistance(origin);
        const double climb = planes[side].normal().dot(ray.direction.cast<double>());
        if (climb > 0) {
            exit = std::min(exit, -height / climb);
        } else if (climb == 0) {
            exit = height > 0 ? -1 : exit;
        } else if (height >= 0 && (!entry || height / -climb > entry->distance)) {
            entry = {side, height / -climb, planes[side].normal().cast<float>()};
        }
    }
    return entry && entry->distance <= exit ? entry : std::nullopt;
}

} // namespace trestle::titanfall
