#pragma once

#include "formats/titanfall/codec/lumps.h"

namespace trestle::titanfall {

/// A box cut by planes.
struct Brush {
    Vector3 centre = Vector3::Zero();
    Vector3 extents = Vector3::Zero();
    /// As a normal and a distance. Inside is n · p <= d.
    std::vector<Eigen::Vector4f> planes;
    /// How many of the planes the map says cut it. On retail maps the rest only touch it, but other compilers
    /// put cutting planes there too.
    std::size_t cuttingPlanes = 0;
    /// For -X, +X, -Y, +Y, -Z, +Z and then the planes; -1 where the map has none.
    std::vector<int> sideTextures;
    /// Why it has no shape; empty if it is valid.
    std::string fault;

    bool operator==(const Brush&) const = default;
};

struct BrushFace {
    std::size_t side = 0;
    /// Counter-clockwise from outside.
    std::vector<Vector3> corners;
};

std::vector<Brush> readBrushes(const Lumps& lumps, std::int32_t firstPlane);
std::vector<BrushFace> facesOf(const Brush& brush);

/// Where a ray enters a brush.
struct BrushEntry {
    std::size_t side = 0;
    double distance = 0;
    Vector3 normal = Vector3::UnitZ();
};

/// Whether a point in the brush's own space is inside it, and not on a side.
bool isInsideBrush(const Brush& brush, const Vector3& point);
/// For a ray in the brush's own space. One that starts inside never enters.
std::optional<BrushEntry> enterBrush(const Brush& brush, const Ray& ray);

} // namespace trestle::titanfall
