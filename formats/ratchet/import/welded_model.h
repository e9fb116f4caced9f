#pragma once

#include "core/base/numbering.h"
#include "core/scene/model.h"
#include "formats/ratchet/codec/tie_class.h"

// A model on its way to being a class. Its corners share a point wherever they would be stored alike, so
// whatever is done to a point cannot open a seam.
namespace trestle::ratchet {

struct WeldedCorner {
    std::uint32_t point = 0;
    Vector2 uv = Vector2::Zero();
    Vector3 normal = Vector3::UnitZ();
    std::uint8_t material = 0;
    std::uint8_t lightSlot = 0;
};

/// Three corners a face, all of one material.
using WeldedLod = std::vector<WeldedCorner>;
/// Whole numbers, in 1/1024 of the class's scale.
using WeldedPoints = std::vector<Vector3>;

struct WeldedModel {
    float scale = 1;
    WeldedPoints points;
    std::array<WeldedLod, lodCount> lods;
};

/// For each mesh of each LOD, its material in the class.
using MeshMaterials = std::array<std::vector<std::uint8_t>, lodCount>;

/// Leaves out the faces of no area. Throws if LOD 0 has no other, or the model is too large.
WeldedModel weldModel(const Model& model, const MeshMaterials& materials, std::vector<std::string>& warnings);

inline Triangle triangleOf(const WeldedPoints& points, const WeldedLod& lod, std::size_t face) {
    return {points[lod[3 * face].point], points[lod[3 * face + 1].point], points[lod[3 * face + 2].point]};
}

/// Along the normal, and twice as long as the area. It is zero only for points in a line.
inline Vector3 areaVectorOf(const Triangle& triangle) {
    const Eigen::Vector3d first = (triangle[1] - triangle[0]).cast<double>();
    return first.cross((triangle[2] - triangle[0]).cast<double>()).cast<float>();
}

/// The corners at each point.
Places cornersByPoint(const WeldedLod& lod, std::size_t pointCount);

/// Gives the corners of a point one normal where theirs lie within this angle.
void smoothNormals(WeldedLod& lod, std::size_t pointCount, float degrees);

} // namespace trestle::ratchet
