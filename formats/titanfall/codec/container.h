#pragma once

#include "formats/titanfall/codec/lumps.h"

#include <map>

// The .bsp itself: a directory, and lumps in any order with whatever lies between them.
namespace trestle::titanfall {

constexpr std::size_t directorySize = 16 + 16 * lump::count;
constexpr std::uint64_t largestMap = INT32_MAX;

struct LumpEntry {
    std::uint32_t offset = 0;
    std::uint32_t length = 0;
    std::uint32_t version = 0;
    std::uint32_t reserved = 0;

    std::uint64_t end() const { return std::uint64_t{offset} + length; }
};

struct Directory {
    std::uint32_t version = titanfall2Version;
    std::uint32_t revision = 0;
    std::uint32_t lastLump = lump::count - 1;
    std::array<LumpEntry, lump::count> lumps{};
};

/// Whether a file that opens with `start` is a map that can be read. Throws an Error that names a relative.
bool isTitanfallMap(ByteView start);

Directory readDirectory(ByteView bsp);
Bytes writeDirectory(const Directory& directory);

/// A .bsp as stretches of the one that it was made from, and of what is new.
struct ContainerImage {
    Directory directory;
    std::vector<SharedBytes> pieces;
};

/// Puts other content in some lumps. Order, gaps and alignment stay; a lump that had no place of its own
/// goes last.
ContainerImage replaceLumps(const SharedBytes& bsp, const Directory& directory,
                            const std::map<std::size_t, SharedBytes>& replaced);

} // namespace trestle::titanfall
