#pragma once

#include "formats/totem/level/asset.h"
#include "formats/totem/shape/staleness.h"

namespace trestle::totem {

/// An edited surface as it is saved.
struct RefreshedSurface {
    Surface record;
    Bytes payload;
    /// The patches whose bounds were fitted again.
    std::vector<std::uint32_t> refitted;
    /// What could not be refreshed.
    std::vector<std::string> warnings;
};

/// A surface with its edits. Copies share all that they have in common.
class SurfaceState {
public:
    using Moves = std::vector<std::pair<std::uint32_t, Vector3>>;

    explicit SurfaceState(AssetPointer asset);

    const SurfaceAsset& base() const { return *asset_->as<SurfaceAsset>(); }
    const Topology& topology() const { return base().topology; }
    const SurfaceTables& tables() const { return tables_; }
    /// The patch must be valid.
    Net net(std::uint32_t patch) const { return netOf(*topology().rims[patch], tables_.points); }
    /// Whether bounds that were stale in the file are to be fitted again too.
    bool refits() const { return refits_; }
    bool sameEdits(const SurfaceState& other) const;
    bool isEdited() const { return !sameEdits(SurfaceState(asset_)); }

    /// The normals at the corners concerned follow.
    void movePoints(const Moves& moves);
    void setLook(std::uint32_t patch, const PatchLook& look);
    void refit();

    /// Null for a surface without edits. `order` is the archive's.
    const RefreshedSurface* refreshed(std::endian order) const;
    /// As it is saved.
    const Surface& record(std::endian order) const;
    const Staleness& staleness(std::endian order) const;

private:
    Vector3 normalNow(std::uint32_t normal) const;
    void forgetDerived();

    AssetPointer asset_;
    SurfaceTables tables_;
    bool refits_ = false;
    Lazy<std::optional<RefreshedSurface>> refreshed_;
    Lazy<Staleness> staleness_;
};

} // namespace trestle::totem
