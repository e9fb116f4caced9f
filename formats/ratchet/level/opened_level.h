#pragma once

#include "core/base/progress.h"
#include "core/document/inspection.h"
#include "formats/ratchet/codec/level_parts.h"
#include "formats/ratchet/codec/occlusion_mappings.h"
#include "formats/ratchet/level/class_asset.h"

#include <map>

// A level as it was opened. No edit changes it; a save is this plus what a LevelState has changed.
namespace trestle::ratchet {

struct OpenedCore {
    /// Null if the core cannot be read.
    std::shared_ptr<const Bytes> bytes;
    std::map<std::int32_t, std::shared_ptr<const ClassAsset>> classes;
    /// The class numbers in the order of the index.
    std::vector<std::int32_t> classOrder;
    std::size_t textureCount = 0;
    std::vector<Problem> problems;
};

/// A section that is absent or damaged is not set.
struct OpenedGameplay {
    /// ntscPart or palPart.
    std::size_t part = ntscPart;
    Bytes bytes;
    std::vector<TieInstance> ties;
    std::optional<std::vector<std::int32_t>> classList;
    std::optional<OcclusionMappings> mappings;
    std::vector<LightSet> lights;
    std::size_t shrubCount = 0;
    std::size_t mobyCount = 0;
};

struct OpenedLevel {
    int number = 0;
    LevelParts parts;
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

    /// The first copy, or an empty one.
    const OpenedGameplay& shownGameplay() const;
};

/// Throws only if the parts are no level at all; damage becomes problems.
OpenedLevel openLevel(int number, const LevelParts& parts, Progress& progress);
OpenedLevel openLooseClass(Bytes blob);

} // namespace trestle::ratchet
