#pragma once

#include "formats/ratchet/level/level_state.h"

// Shrubs and mobys. Each edit throws an Error if it refuses; those that add a shrub return its row.
namespace trestle::ratchet {

bool hasShrubClass(const LevelState& state, std::int32_t number);
Color ambientOf(const ShrubInstance& shrub);

void setShrubMatrix(LevelState& state, std::size_t row, const StoredMatrix& matrix);
/// Upright, and lit like the nearest shrub.
std::size_t placeShrub(LevelState& state, std::int32_t classNumber, const Vector3& position);
/// A new one, or in place of what `row` has or had.
std::size_t insertShrub(LevelState& state, const ShrubInstance& shrub, std::optional<std::size_t> row);

struct MobyPose {
    Vector3 position = Vector3::Zero();
    /// Radians, for Rz·Ry·Rx.
    Vector3 angles = Vector3::Zero();
    float scale = 1;

    Affine transform() const;
    bool operator==(const MobyPose&) const = default;
};

/// With 0, or a scale of 1, in place of a number that is not usable.
MobyPose mobyPoseOf(const MobyInstance& moby, Game game);
void setMobyPose(LevelState& state, std::size_t row, const MobyPose& pose);
/// Refuses a stretch or a mirror, in words about `what`.
MobyPose transformedPose(MobyPose pose, const Eigen::Affine3d& change, std::string_view what);
void transformMoby(LevelState& state, std::size_t row, const Eigen::Affine3d& change);
/// Negative if it has no occlusion record.
int visibilityBitOfMoby(const LevelState& state, std::size_t row);

} // namespace trestle::ratchet
