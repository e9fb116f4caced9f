#include "formats/totem/level/surface_state.h"

#include "formats/totem/codec/limits.h"
#include "formats/totem/level/surface_refresh.h"

namespace trestle::totem {

SurfaceState::SurfaceState(AssetPointer asset) : asset_(std::move(asset)), tables_(base().tables) {}

bool SurfaceState::sameEdits(const SurfaceState& other) const {
    return asset_ == other.asset_ && refits_ == other.refits_ &&
           tables_.points.differences(other.tables_.points).empty() &&
           tables_.looks.differences(other.tables_.looks).empty();
}

void SurfaceState::movePoints(const Moves& moves) {
    std::vector<std::uint32_t> normals;
    for (const auto& [point, position] : moves) {
        if (!withinLimits(position)) {
            fail("point {} would be further than {} from the origin", point, maxCoordinate);
        }
        tables_.points.change(point) = position;
        for (const std::uint32_t patch : topology().patchesOfPoint[point]) {
            for (std::size_t corner = 0; corner < 4; ++corner) {
                const std::uint16_t normal = base().record.patches[patch].normals[corner];
                if (normal < tables_.normals.size() &&
                    std::ranges::count(cornerOf(*topology().rims[patch], corner), point) > 0) {
                    normals.push_back(normal);
                }
            }
        }
    }
    sortDistinct(normals);
    for (const std::uint32_t normal : normals) {
        tables_.normals.change(normal) = normalNow(normal);
    }
    forgetDerived();
}

/// Depends on the points alone, so that putting them back restores the stored normal.
Vector3 SurfaceState::normalNow(std::uint32_t normal) const {
    const std::vector<Vector3>& before = base().record.vertices;
    const Vector3& stored = base().tables.normals[normal];
    Eigen::Vector3d sum = Eigen::Vector3d::Zero();
    Eigen::Vector3d sumBefore = Eigen::Vector3d::Zero();
    bool moved = false;
    for (const std::uint32_t use : topology().cornersOfNormal[normal]) {
        const Rim& rim = *topology().rims[use / 4];
        sum += cornerNormal(rim, use % 4, tables_.points);
        sumBefore += cornerNormal(rim, use % 4, before);
        for (const std::uint16_t point : cornerOf(rim, use % 4)) {
            moved = moved || tables_.points[point] != before[point];
        }
    }
    if (!moved || sum.isZero(1e-30)) {
        return stored;
    }
    // Which way a game's normals point is not certain, so each keeps to its side.
    const bool facesBack = sumBefore.normalized().dot(stored.cast<double>()) < -0.5;
    return (sum.normalized() * (facesBack ? -1 : 1)).cast<float>();
}

void SurfaceState::setLook(std::uint32_t patch, const PatchLook& look) {
    if (!std::ranges::all_of(look.texcoords, withinLimits<Vector2>)) {
        fail("a texture coordinate is larger than {} or not a finite number", maxCoordinate);
    }
    tables_.looks.change(patch) = look;
    forgetDerived();
}

void SurfaceState::refit() {
    refits_ = true;
    forgetDerived();
}

void SurfaceState::forgetDerived() {
    refreshed_.reset();
    staleness_.reset();
}

const RefreshedSurface* SurfaceState::refreshed(std::endian order) const {
    const auto& made = refreshed_.get(
        [&] { return isEdited() ? std::optional(refreshSurface(*this, order)) : std::nullopt; });
    return made ? &*made : nullptr;
}

const Surface& SurfaceState::record(std::endian order) const {
    const RefreshedSurface* edited = refreshed(order);
    return edited != nullptr ? edited->record : base().record;
}

const Staleness& SurfaceState::staleness(std::endian order) const {
    return staleness_.get([&] { return findStale(record(order), topology()); });
}

} // namespace trestle::totem
