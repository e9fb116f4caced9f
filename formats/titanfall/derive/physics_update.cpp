#include "formats/titanfall/derive/physics_update.h"

#include "formats/titanfall/codec/physics.h"

namespace trestle::titanfall {
namespace {

/// Unset if any header lacks a hull that still fits.
std::optional<Bytes> carriedHulls(const MapState& state, const Changes& changes) {
    std::vector<PhysicsHull> stored;
    try {
        stored = readPhysicsHulls(state.opened().lumps()[lump::physicsHulls].view());
    } catch (const Error&) {
        return std::nullopt;
    }
    std::vector<PhysicsHull> hulls;
    for (const std::uint32_t key : changes.keys) {
        const Header& header = state.header(key);
        if (!header.ancestor || !header.keepsHull || stored.size() != changes.newNumbers.size()) {
            return std::nullopt;
        }
        hulls.push_back(stored[*header.ancestor]);
    }
    return writePhysicsHulls(hulls);
}

bool onlyClips(std::uint32_t contents) {
    constexpr std::uint32_t solidWindowOrGrate = 0xB;
    return contents != 0 && (contents & solidWindowOrGrate) == 0;
}

/// The header of the opened map whose clip entry, or lack of one, holds for this header.
std::optional<std::uint32_t> clipSourceOf(const MapState& state, std::uint32_t key) {
    const Header& header = state.header(key);
    return header.ancestor &&
                   state.opened().headers[*header.ancestor].filing.contents == header.filing.contents
               ? header.ancestor
               : std::nullopt;
}

void updateClipEntries(Lumps& lumps, const MapState& state, const Changes& changes) {
    std::multimap<std::uint32_t, std::uint32_t> heirs;
    std::vector<ClipEntry> fresh;
    for (std::uint32_t number = 0; number < changes.keys.size(); ++number) {
        const std::uint32_t contents = state.header(changes.keys[number]).filing.contents.value_or(0);
        if (const std::optional<std::uint32_t> source = clipSourceOf(state, changes.keys[number])) {
            heirs.emplace(*source, number);
        } else if (onlyClips(contents)) {
            fresh.push_back({number, contents});
        }
    }
    PhysicsModels physics = readPhysicsModels(lumps[lump::physicsModels].view());
    bool changed = false;
    for (PhysicsModel& model : physics.models) {
        std::vector<ClipEntry> clips;
        for (const ClipEntry& clip : model.clips) {
            for (auto [heir, end] = heirs.equal_range(clip.header); heir != end; ++heir) {
                clips.push_back({heir->second, clip.contents});
            }
        }
        if (model.model == 0) {
            clips.insert(clips.end(), fresh.begin(), fresh.end());
        }
        changed = changed || clips != model.clips;
        model.clips = std::move(clips);
    }
    if (changed) {
        lumps.replace(lump::physicsModels, writePhysicsModels(physics));
    }
}

} // namespace

std::vector<std::string> updatePhysics(Lumps& lumps, const MapState& state, const Changes& changes) {
    std::vector<std::string> notes;
    const bool hullsChange =
        changes.anyAddedOrDeleted || state.mends.physicsHulls ||
        std::ranges::any_of(changes.keys, [&](std::uint32_t key) { return !state.header(key).keepsHull; });
    if (hullsChange && !lumps[lump::physicsHulls].empty()) {
        lumps.replace(lump::physicsHulls, carriedHulls(state, changes).value_or(Bytes()));
        if (lumps[lump::physicsHulls].empty()) {
            notes.push_back(fmt::format("{} was emptied, so the game builds the physics hulls itself",
                                        lumpTitle(lump::physicsHulls)));
        }
    }
    const bool clipsChange =
        changes.anyAddedOrDeleted ||
        std::ranges::any_of(changes.keys, [&](std::uint32_t key) { return !clipSourceOf(state, key); });
    if (clipsChange && !lumps[lump::physicsModels].empty()) {
        try {
            updateClipEntries(lumps, state, changes);
        } catch (const Error& error) {
            notes.push_back(
                fmt::format("{} was left as it was, so physics objects may hit clip-only headers: {}",
                            lumpTitle(lump::physicsModels), error.what()));
        }
    }
    return notes;
}

} // namespace trestle::titanfall
