#pragma once

#include <cstddef>
#include <cstdint>

namespace trestle::totem {

// Set by the width of the format's indices.
constexpr std::size_t maxVertices = 65536;
constexpr std::size_t maxPatches = 32767;
constexpr std::size_t maxGridEntries = 32767;
constexpr int maxWallTreeDepth = 16;

// Trestle's own, far past what fits a console.
constexpr std::uint64_t maxArchiveBytes = 128 << 20;
constexpr std::uint64_t maxNameFileBytes = 64 << 20;
constexpr std::size_t maxFiles = 1 << 18;
constexpr std::size_t maxLevelPatches = 1 << 18;
constexpr std::size_t maxSceneNodes = 1 << 20;
constexpr std::size_t maxPlacedPatches = 1 << 22;
constexpr std::uint32_t maxBitmapSide = 4096;
/// Keeps a point times a matrix, squared, within a float.
constexpr float maxCoordinate = 1e8F;

/// False for a NaN too.
template <typename Numbers>
bool withinLimits(const Numbers& numbers) {
    return (numbers.array().abs() <= maxCoordinate).all();
}

} // namespace trestle::totem
