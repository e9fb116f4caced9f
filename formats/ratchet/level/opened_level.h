#pragma once

#include "core/base/progress.h"
#include "formats/ratchet/codec/groups.h"
#include "formats/ratchet/codec/level_file.h"
#include "formats/ratchet/codec/occlusion_mappings.h"
#include "formats/ratchet/codec/settings.h"
#include "formats/ratchet/collision/ownership_file.h"
#include "formats/ratchet/level/detail/gameplay_lists.h"
#include "formats/ratchet/level/detail/texture_edits.h"
#include "formats/ratchet/level/open_core.h"

// A level as it was opened. No edit changes it; a save is this plus what a LevelState has changed.
namespace trestle::ratchet {

/// The sections that list ties, or shrubs, beside their table. One that is absent or damaged is not set.
struct PlacementLists {
    std::optional<std::vector<std::int32_t>> classes;
    std::optional<Groups> groups;
    /// A damaged section names them by their place, so none may change its place.
    bool placesAreFixed = false;
};

struct OpenedGameplay {
    /// ntscPart or palPart.
    std::size_t part = ntscPart;
    Bytes bytes;
    std::vector<TieInstance> ties;
    std::vector<ShrubInstance> shrubs;
    std::vector<MobyInstance> mobys;
    /// False if the section is damaged, or holds others than the copy that is shown.
    bool shrubsTakeEdits = false;
    bool mobysTakeEdits = false;
    PlacementLists tieLists;
    PlacementLists shrubLists;
    /// Of a sequel's section of tie colours, if that is readable.
    std::optional<std::size_t> colorsSize;
    std::optional<OcclusionMappings> mappings;
    std::vector<LightSet> lights;
    LevelSettings settings;
    /// As readChunkPlanes() gives them.
    std::vector<Eigen::Hyperplane<float, 3>> chunkPlanes = {};
    /// Deadlocked's second file, with the mobys and the objects.
    Bytes apart = {};
    PlacementLists mobyLists = {};
    OpenedObjects objects = {};
    std::vector<Section> damagedGrids = {};
    bool hasAreas = false;

    ByteView fileOf(Section section) const {
        return isApartFromArt(section) && !apart.empty() ? apart : bytes;
    }
};

struct OpenedMissions {
    std::vector<std::int32_t> uids;
    std::vector<Problem> problems;
};

/// Null where one cannot be read.
using OpenedTextures = std::map<TextureTable, std::vector<SharedTexture>>;

struct Scenery;

struct OpenedLevel {
    Game game = Game::Rac1;
    int number = 0;
    LevelParts parts;
    LevelChunks chunks;
    OpenedCore core;
    /// The copies that take edits. The first is the one shown; a second has ties of the same classes.
    std::vector<OpenedGameplay> gameplay;
    /// The mappings of the occlusion range, if they can take edits.
    std::optional<OcclusionMappings> rangeMappings;
    /// For each tie of the first copy.
    std::vector<OcclusionRecord> tieRecords;
    /// The damage that no edit changes.
    std::vector<Problem> problems;
    /// It is only a class, from a file of its own, and that file is its core.
    bool looseClass = false;
    FoundOwnershipFile ownershipFile;
    Lazy<std::shared_ptr<const Scenery>> lazyScenery;
    Lazy<std::vector<Problem>> lazyStoredProblems;
    /// Reads the level's backup, and gives nothing if it has none. May be empty.
    std::function<std::optional<ResidentSize>()> sizeInBackup = {};
    Lazy<OriginalSize> lazyOriginalSize = {};
    /// For the ranges that only Deadlocked has.
    LevelFile file = {};
    Lazy<OpenedMissions> lazyMissions = {};
    Lazy<OpenedTextures> lazyTextures = {};

    /// Chunk 0 only repeats the core.
    bool hasFurtherChunks() const { return !chunks[1].view.empty() || !chunks[2].view.empty(); }
    /// The first copy, or an empty one.
    const OpenedGameplay& shownGameplay() const;
    /// Decoded on first use, since most commands need none of it.
    const Scenery& scenery() const;
    const OpenedMissions& missions() const;
    const OpenedTextures& textures() const;
};

/// Throws only if the parts are not a level at all; damage becomes problems. Of a file of RAC1, only the
/// number and the parts are used.
OpenedLevel openLevel(const LevelFile& file, Progress& progress);

OpenedLevel openLooseClass(Bytes blob);
/// It is class 0 of a level that has nothing else.
OpenedLevel openLooseMobyClass(Bytes blob);

} // namespace trestle::ratchet
