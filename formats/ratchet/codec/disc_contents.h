#pragma once

#include "core/io/file.h"
#include "formats/ratchet/codec/game.h"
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
    /// A sequel's level is one whole level file, in the first.
    Extents extents;
    Game game = Game::Rac1;
    /// A sequel's: where in the image the table gives the file's size.
    std::int64_t sizeField = 0;
    /// A sequel's: the header in the table of contents, and the one that the file opens with.
    Bytes headerCopy = {};
    Bytes ownHeader = {};
};

struct DiscContents {
    /// Each header once, however many entries point at it.
    std::vector<DiscLevel> levels;
    /// One for each entry that cannot be followed.
    std::vector<Error> damage;
    /// Bytes of the table that no save changes.
    Range fixedBytes;

    Game game() const { return levels.empty() ? Game::Rac1 : levels.front().game; }
    /// Null if there is none.
    const DiscLevel* withNumber(int number) const;
    const DiscLevel* withHeaderAt(std::int64_t sector) const;
};

bool hasRac1Contents(const File& disc);

/// Of any game of the series. Refuses an image that is shorter than its volume.
DiscContents readDiscContents(const File& disc);

LevelParts readLevelParts(const File& disc, const Extents& extents);
bool holdsLevelParts(const File& disc, const Extents& extents, const LevelParts& parts);

/// Points the level at parts that are there already. At any moment it is either all here or all there.
void writeLevelExtents(File& disc, const DiscLevel& level, const Extents& extents);
/// Which of a sequel's further records of where the level lies disagrees with its header, and how; otherwise
/// empty. writeLevelExtents() corrects them.
std::string staleRecordOf(const File& disc, const DiscLevel& level);
/// Those that writeLevelExtents() may write to.
std::vector<std::int64_t> sectorsThatPointAt(const File& disc, const DiscLevel& level);

/// Makes every entry in use of a RAC1 disc a copy of that of `slot`.
void pointAllEntriesAt(File& disc, int slot);

} // namespace trestle::ratchet
