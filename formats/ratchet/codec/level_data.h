#pragma once

#include "formats/ratchet/codec/game.h"
#include "formats/ratchet/codec/range.h"

// The level data: code, sounds, the HUD, and the blocks that hold the scenery.
namespace trestle::ratchet {

/// Only Deadlocked keeps its instances here, as the last two.
enum class DataBlock { CoreIndex, GsRam, CoreData, Art, Gameplay };

constexpr std::int64_t levelDataHeaderSize(Game game = Game::Rac1) {
    return game == Game::Rac4 ? 14 * 8 : 11 * 8;
}

/// The offset of a block's range in the header.
std::int64_t dataBlockField(DataBlock block, Game game = Game::Rac1);

/// Refuses a block that is absent or shares bytes with another, since it could not be replaced.
ByteReader readDataBlock(const ByteReader& levelData, DataBlock block, Game game = Game::Rac1);

/// The level data with a block that readDataBlock() accepts replaced, and those behind it moved if need be.
Bytes writeDataBlock(ByteView levelData, DataBlock block, ByteView content, Game game = Game::Rac1);

} // namespace trestle::ratchet
