#pragma once

#include "core/base/progress.h"
#include "formats/titanfall/map/map_state.h"

// Places where TriColl lets things through. Sky and tool surfaces are not searched.
namespace trestle::titanfall {

/// An open edge, or a floor that faces down.
struct HolePiece {
    Handle triangle;
    /// In the world. An edge runs from the first to the second.
    Triangle corners;
};

struct HolePieces {
    std::vector<HolePiece> openEdges;
    std::vector<HolePiece> floorsFacingDown;
};

/// The normal of a surface that can be walked on has at least this z.
constexpr double leastFloorNormal = 0.7;

/// `collision` is what compile() made of the state.
HolePieces findHolePieces(const MapState& state, const Collision& collision, Progress& progress);

/// Warnings, each for the pieces of one sort in one place.
std::vector<Problem> groupHoles(const HolePieces& pieces);

/// Equal for equal points.
inline std::uint64_t hashOfPoint(const Vector3& point) {
    std::uint64_t hash = 0;
    for (const float coordinate : point) {
        // The sum turns -0 into 0.
        hash = (hash ^ std::bit_cast<std::uint32_t>(coordinate + 0.0F)) * 0x9E3779B97F4A7C15;
        hash ^= hash >> 29;
    }
    return hash;
}

} // namespace trestle::titanfall
