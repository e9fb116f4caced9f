#pragma once

#include "formats/ratchet/codec/game.h"
#include "formats/ratchet/codec/range.h"

// The index that says where everything lies in the decompressed core.
namespace trestle::ratchet {

/// The offset in the index of a table's count and place.
enum class CoreTable {
    GsRam = 0x00,
    MobyClasses = 0x18,
    TieClasses = 0x20,
    ShrubClasses = 0x28,
    TerrainTextures = 0x30,
    TieTextures = 0x40,
    ShrubTextures = 0x48,
    Gadgets = 0x80,
    MobyTextures = 0x38
};

/// The offset in the index of a block's core offset.
enum class CoreBlock { Terrain = 0x08, Visibility = 0x0C, Sky = 0x10, Collision = 0x14, Pixels = 0x60 };

struct ClassEntry {
    std::int32_t coreOffset = 0; // 0x00
    std::int32_t number = 0;     // 0x04
    /// For each material, its place in the kind's texture table.
    std::vector<std::uint8_t> textures; // 0x10
};

std::int64_t strideOf(CoreTable table);
ByteReader readCoreTable(const ByteReader& index, CoreTable table);
/// The entries that follow a sequel's GS RAM table, whose pixels end GS RAM.
ByteReader furtherUploadsOf(const ByteReader& index);
std::vector<ClassEntry> readClassEntries(const ByteReader& index, CoreTable table);
Bytes writeTieClassEntry(const ClassEntry& entry);

enum class DamagedTables { Skip, Refuse };
/// The places in the index that hold a core offset, each once.
std::vector<std::int64_t> coreOffsetFields(const ByteReader& index, Game game, DamagedTables damaged);

/// Every core offset that can be read from the index, in ascending order. No block stores its size: it ends
/// at the next of these.
std::vector<std::int64_t> readBlockStarts(const ByteReader& index, Game game);
Range blockAt(std::span<const std::int64_t> blockStarts, std::int64_t offset, std::int64_t coreSize);

/// Not set if the level has no such block.
std::optional<std::int64_t> readBlockOffset(const ByteReader& index, CoreBlock block);

struct CoreSizes {
    std::uint32_t compressed = 0;   // 0x88
    std::uint32_t decompressed = 0; // 0x8C
};
CoreSizes readCoreSizes(const ByteReader& index);
void writeCoreSizes(std::span<std::uint8_t> index, const CoreSizes& sizes);

} // namespace trestle::ratchet
