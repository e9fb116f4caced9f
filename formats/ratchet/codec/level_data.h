#pragma once

#include "formats/ratchet/codec/range.h"

// The level data: code, sounds, the HUD, and the three blocks that hold the scenery.
namespace trestle::ratchet {

/// The offset of a block's range in the header.
enum class DataBlock { CoreIndex = 0x10, GsRam = 0x18, CoreData = 0x50 };

constexpr std::int64_t levelDataHeaderSize = 11 * 8;

/// Refuses a block that is absent or shares bytes with another, since it could not be replaced.
ByteReader readDataBlock(const ByteReader& levelData, DataBlock block);

/// The level data with a block that readDataBlock() accepts replaced, and those behind it moved if need be.
Bytes writeDataBlock(ByteView levelData, DataBlock block, ByteView content);

} // namespace trestle::ratchet
