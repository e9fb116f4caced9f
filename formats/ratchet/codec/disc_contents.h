#pragma once

#include "core/io/file.h"
#include "formats/ratchet/codec/level_parts.h"

// A disc's table of contents, and the level headers that it points at.
namespace trestle::ratchet {

constexpr std::int64_t contentsSector = 1500;
constexpr std::int64_t contentsSize = 0x2960;

struct DiscLevel {
    /// Its place in the table of contents.
    int slot = 0;
    int number = 0;
    std::int64_t headerSector = 0;
    Extents extents;
};

struct DiscContents {
    /// Each header once, however many entries point at it.
    std::vector<DiscLevel> levels;
    /// One for each entry that cannot be followed.
    std::vector<Error> damage;

    /// Null if there is none.
    const DiscLevel* withNumber(int number) const;
    const DiscLevel* withHeaderAt(std::int64_t sector) const;
};

bool hasRac1Contents(const File& disc);
/// Refuses an image that is shorter than its volume.
DiscContents readDiscContents(const File& disc);

LevelParts readLevelParts(const File& disc, const Extents& extents);
bool holdsLevelParts(const File& disc, const Extents& extents, const LevelParts& parts);

/// One write inside one sector, so that the level is either all here or all there.
void writeLevelExtents(File& disc, std::int64_t headerSector, const Extents& extents);
/// Makes every entry in use a copy of that of `slot`.
void pointAllEntriesAt(File& disc, int slot);

} // namespace trestle::ratchet
