#pragma once

#include <cstdint>

namespace trestle::ratchet {

// What Trestle reads. All are far above retail: the console has 32 MiB in all.

constexpr std::int64_t maxLevelBytes = 128 << 20;
/// Its missions lie in the same file.
constexpr std::int64_t maxDeadlockedLevelBytes = 512 << 20;
constexpr std::int64_t maxCoreBytes = 64 << 20;
constexpr std::int64_t maxGameplayBytes = 32 << 20;
constexpr std::int64_t maxClassBytes = 4 << 20;
constexpr std::int64_t maxTableEntries = 4096;
constexpr std::int64_t maxTextureSide = 1024;
/// Of each texture table.
constexpr std::int64_t maxTablePixels = 32 << 20;
constexpr std::int64_t maxSequelSlots = 8192;
/// Different vertex colours of a sequel's class, and their sum over a level's ties.
constexpr std::size_t maxSequelBlends = 8192;
constexpr std::size_t maxLevelBlends = 12'000'000;
constexpr std::int64_t maxTerrainFragments = 16384;
constexpr std::int64_t maxFragmentCorners = 1024;
constexpr std::int64_t maxVifListBytes = 0x4000;
/// Of the strips of all terrain, and again of all shrub classes.
constexpr std::int64_t maxSceneryCorners = 3'000'000;
constexpr std::int64_t maxSkyRecords = 500'000;
constexpr std::int64_t maxVisibilityCells = 4'000'000;
constexpr std::int64_t maxSideFileBytes = 1 << 30;

// These keep every product of a matrix, a scale and a vertex finite, and every matrix invertible.

constexpr float maxCoordinate = 1e9F;
constexpr float maxClassScale = 1e4F;
constexpr float minInstanceScale = 1e-6F;

// What the game has room for.

constexpr std::size_t gameMaxTies = 8191;
constexpr std::size_t gameMaxTieClasses = 128;
constexpr std::int32_t gameClassNumberEnd = 0xC00;
constexpr std::int32_t gameOcclusionKeyEnd = 0x8000;
constexpr std::int32_t gameMaxDrawDistance = 720;
constexpr std::size_t gameMaxLightSets = 12;
constexpr std::size_t gameMaxTieMaterials = 15;
constexpr std::size_t sequelMaxTieMaterials = 16;
constexpr std::int64_t gameMemoryBytes = 32 << 20;
/// About what a retail level leaves of it, going by Novalis.
constexpr std::int64_t gameFreeBytes = 1'000'000;
constexpr std::int64_t gameBytesPerTie = 0x1E0;
constexpr std::int64_t gameBytesPerShrub = 0xC0;
constexpr std::int64_t gameBytesPerMoby = 0x100;
/// Groups name an instance in 15 bits.
constexpr std::size_t gameMaxShrubs = 0x7FFF;
/// Not known; it only keeps a level within reason.
constexpr std::size_t sequelMaxTieClasses = 256;
constexpr std::int64_t sequelMaxPointLights = 127;
/// Rows of the shared data name a pvar in 16 bits.
constexpr std::size_t gameMaxPvars = 0x10000;
/// A moby's uid is a bit in saved games.
constexpr std::int32_t gameMobyUidEnd = 2048;
constexpr std::int32_t sequelMobyUidEnd = 0x4000;
constexpr std::int64_t dvdSectors = 2'295'104;

} // namespace trestle::ratchet
