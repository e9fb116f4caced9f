#pragma once

#include "formats/ratchet/codec/range.h"

// The index that says where everything lies in the decompressed core.
namespace trestle::ratchet {

/// The offset in the index of a table's count and place.
enum class CoreTable {
    MobyClasses = 0x18,
    TieClasses = 0x20,
    ShrubClasses = 0x28,
    TieTextures = 0x40,
    Gadgets = 0x80
};

struct ClassEntry {
    std::int32_t coreOffset = 0; // 0x00
    std::int32_t number = 0;     // 0x04
    /// For each material, its place in the kind's texture table.
    std::vector<std::uint8_t> textures; // 0x10
};

ByteReader readCoreTable(const ByteReader& index, CoreTable table);

std::vector<ClassEntry> readTieClassEntries(const ByteReader& index);
Bytes writeTieClassEntry(const ClassEntry& entry);

/// Every core offset that can be read from the index, in ascending order. No block stores its size: it ends
/// at the next of these.
std::vector<std::int64_t> readBlockStarts(const ByteReader& index);
Range blockAt(std::span<const std::int64_t> blockStarts, std::int64_t offset, std::int64_t coreSize);

std::int32_t readPixelsOffset(const ByteReader& index);

struct CoreSizes {
    std::uint32_t compressed = 0;   // 0x88
    std::uint32_t decompressed = 0; // 0x8C
};

CoreSizes readCoreSizes(const ByteReader& index);
void writeCoreSizes(std::span<std::uint8_t> index, const CoreSizes& sizes);

} // namespace trestle::ratchet
