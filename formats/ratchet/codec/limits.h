#pragma once

#include <cstdint>

namespace trestle::ratchet {

// What Trestle reads. All are far above retail: the console has 32 MiB in all.

constexpr std::int64_t maxLevelBytes = 128 << 20;
constexpr std::int64_t maxCoreBytes = 64 << 20;
constexpr std::int64_t maxGameplayBytes = 32 << 20;
constexpr std::int64_t maxClassBytes = 4 << 20;
constexpr std::int64_t maxTableEntries = 4096;
constexpr std::int64_t maxTextureSide = 1024;
constexpr std::int64_t maxTiePixels = 32 << 20;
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
constexpr std::int64_t dvdSectors = 2'295'104;

} // namespace trestle::ratchet
