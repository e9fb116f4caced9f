#include "formats/ratchet/scenery/scenery_edits.h"

#include "core/base/orientation.h"
#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/level/moby_edits.h"

namespace trestle::ratchet {
namespace {

Vector3 usableVectorAt(const MobyInstance& moby, std::size_t offset) {
    Vector3 vector;
    for (int axis = 0; axis < 3; ++axis) {
        const auto number = moby.get<float>(offset + 4 * axis);
        vector[axis] = std::abs(number) <= maxCoordinate ? number : 0;
    }
    return vector;
}

bool isUsableScale(float scale) {
    return std::abs(scale) >= minInstanceScale && std::abs(scale) <= maxCoordinate;
}

} // namespace

bool hasShrubClass(const LevelState& state, std::int32_t number) {
    return state.shrubClasses().has(number);
}

Color ambientOf(const ShrubInstance& shrub) {
    const auto channel = [&](std::size_t place) {
        return static_cast<std::uint8_t>(
            std::clamp(shrub.get<std::int32_t>(ShrubInstance::ambientField + 4 * place), 0, 255));
    };
    return {channel(0), channel(1), channel(2)};
}

void setShrubMatrix(LevelState& state, std::size_t row, const StoredMatrix& matrix) {
    ShrubInstance shrub = state.shrubs()[row];
    const ShrubInstance* opened = state.shrubs().asOpened(row);
    shrub.setMatrix(opened != nullptr ? matrix.withBitsOf(opened->matrix()) : matrix);
    state.shrubs().put(row, shrub);
}

std::size_t placeShrub(LevelState& state, std::int32_t classNumber, const Vector3& position) {
    constexpr float usualDrawDistance = 64;
    ShrubInstance shrub;
    shrub.set<float>(ShrubInstance::drawDistanceField, usualDrawDistance);
    for (std::size_t channel = 0; channel < 3; ++channel) {
        shrub.set<std::int32_t>(ShrubInstance::ambientField + 4 * channel, 64);
    }
    float shortest = std::numeric_limits<float>::infinity();
    for (std::size_t row = 0; row < state.shrubs().rowCount(); ++row) {
        const float distance = (state.shrubs()[row].matrix().position() - position).squaredNorm();
        if (distance < shortest && state.shrubs().exists(row)) {
            shortest = distance;
            shrub = state.shrubs()[row];
        }
    }
    shrub.set<std::int32_t>(ShrubInstance::classField, classNumber);
    shrub.setMatrix(StoredMatrix::from(Affine(Eigen::Translation3f(position))));
    return insertShrub(state, shrub, std::nullopt);
}

std::size_t insertShrub(LevelState& state, const ShrubInstance& shrub, std::optional<std::size_t> row) {
    ShrubTable& table = state.shrubs();
    if (!state.opened().shownGameplay().shrubsTakeEdits) {
        fail("this file has no readable table to put a shrub in");
    }
    // What the row was opened with may come back, even if it is damaged.
    const ShrubInstance* opened = row ? table.asOpened(*row) : nullptr;
    if (!hasShrubClass(state, runOf(shrub)) && (opened == nullptr || runOf(*opened) != runOf(shrub))) {
        fail("this level has no shrub class {}", runOf(shrub));
    }
    if (opened == nullptr || opened->matrix() != shrub.matrix()) {
        requireUsable(shrub.matrix());
    }
    if (!row || *row >= table.rowCount()) {
        return table.add(shrub);
    }
    table.put(*row, shrub);
    return *row;
}

Affine MobyPose::transform() const {
    Affine result(Eigen::Translation3f{position});
    result.linear() = rotationFromDegrees(angles.cast<double>() / radiansPerDegree).cast<float>() * scale;
    return result;
}

MobyPose mobyPoseOf(const MobyInstance& moby, Game game) {
    const MobyLayout& layout = mobyLayout(game);
    const auto scale = moby.get<float>(layout.scale);
    return {usableVectorAt(moby, layout.position), usableVectorAt(moby, layout.angles),
            isUsableScale(scale) ? scale : 1};
}

void setMobyPose(LevelState& state, std::size_t row, const MobyPose& pose) {
    requireUsablePosition(pose.position);
    if (!isUsableScale(pose.scale) ||
        (pose.scale < 0 && mobyPoseOf(state.mobys()[row], state.opened().game).scale > 0)) {
        fail("a moby's scale must be from {} to {:.0f}", minInstanceScale, maxCoordinate);
    }
    const Game game = state.opened().game;
    const MobyLayout& layout = mobyLayout(game);
    // From the opened record, so that a number that is back at its old value has its old bits.
    MobyInstance moby = state.mobys()[row];
    if (const MobyInstance* stored = state.mobys().asOpened(row)) {
        std::copy_n(&stored->words[layout.position / 4], 6, &moby.words[layout.position / 4]);
        moby.words[layout.scale / 4] = stored->words[layout.scale / 4];
    }
    const MobyPose opened = mobyPoseOf(moby, game);
    const auto change = [&](std::size_t offset, float from, float to) {
        if (from != to) {
            moby.set<float>(offset, to);
        }
    };
    for (int axis = 0; axis < 3; ++axis) {
        change(layout.position + 4 * axis, opened.position[axis], pose.position[axis]);
        change(layout.angles + 4 * axis, opened.angles[axis], pose.angles[axis]);
    }
    change(layout.scale, opened.scale, pose.scale);
    state.mobys().put(row, moby);
}

MobyPose transformedPose(MobyPose pose, const Eigen::Affine3d& change, std::string_view what) {
    constexpr double tolerance = 1e-5;
    const double factor = std::cbrt(change.linear().determinant());
    const Eigen::Matrix3d turn = change.linear() / factor;
    if (factor < 0 || !(turn.transpose() * turn).isIdentity(tolerance)) {
        fail("{} has one scale for all its axes, so it cannot be stretched or mirrored", what);
    }
    pose.position = (change * pose.position.cast<double>()).cast<float>();
    if (std::abs(factor - 1) > tolerance) {
        pose.scale = static_cast<float>(pose.scale * factor);
    }
    if (!turn.isIdentity(1e-9)) {
        const Eigen::Matrix3d turned =
            turn * rotationFromDegrees(pose.angles.cast<double>() / radiansPerDegree);
        pose.angles = (rotationOf(turned.cast<float>()).cast<double>() * radiansPerDegree).cast<float>();
    }
    return pose;
}

void transformMoby(LevelState& state, std::size_t row, const Eigen::Affine3d& change) {
    setMobyPose(state, row,
                transformedPose(mobyPoseOf(state.mobys()[row], state.opened().game), change,
                                fmt::format("moby/{}", state.mobys().numberOf(row))));
}

int visibilityBitOfMoby(const LevelState& state, std::size_t row) {
    const std::optional<OcclusionMappings>& mappings = state.opened().shownGameplay().mappings;
    if (!mappings ||
        state.mobys()[row].get<std::int32_t>(mobyLayout(state.opened().game).alwaysVisible()) != 0) {
        return -1;
    }
    const MobyInstance& moby = state.mobys()[row];
    const auto record = std::ranges::find(
        mappings->mobys, moby.get<std::int32_t>(mobyLayout(state.opened().game).uid), &OcclusionRecord::key);
    if (record == mappings->mobys.end()) {
        return -1;
    }
    return keepsMobyPose(state, row) ? record->bit : alwaysVisibleBit;
}

} // namespace trestle::ratchet
