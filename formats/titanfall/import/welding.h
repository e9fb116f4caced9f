#pragma once

#include "core/scene/model.h"

namespace trestle::titanfall {

/// Triangles that share their vertices, each with an area and none of them twice.
struct WeldedMesh {
    struct Face {
        /// Clockwise from the front, as a map's are.
        std::array<std::uint32_t, 3> vertices{};
        /// The place, in the model, of the mesh that it came from.
        std::uint32_t mesh = 0;
    };

    Triangle corners(const Face& face) const {
        return {positions[face.vertices[0]], positions[face.vertices[1]], positions[face.vertices[2]]};
    }

    std::vector<Vector3> positions;
    std::vector<Face> faces;
    /// What was left out, and what is odd.
    std::vector<std::string> warnings;
};

/// Joins the vertices that round to the same 1/256 of a unit once they are placed. Throws an Error if one is
/// not finite or lies outside any map, or if no face is left.
WeldedMesh weld(const Lod& model, const Eigen::Affine3d& placement);

} // namespace trestle::titanfall
