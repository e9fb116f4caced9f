#pragma once

#include "formats/ratchet/codec/core_index.h"

namespace trestle::ratchet {

/// A decompressed core with its index and GS RAM, whose offsets are kept true while blocks grow. Each
/// function throws an Error if the index is too damaged for that.
class CoreEditor {
public:
    CoreEditor(ByteView openedCore, ByteView openedIndex, ByteView openedGsRam, Game game);

    /// Where the block that starts at `offset` lies now.
    Range blockAt(std::int64_t offset) const;
    /// Empty if the level has none.
    Range block(CoreBlock which) const;

    /// A block never shrinks, since a sequel loads its chunks over it; what it no longer needs is zeroed.
    void replaceBlock(const Range& old, ByteView content);
    /// Puts `content`, padded to 0x100, in front of all that starts at `offset` or later.
    void insert(std::int64_t offset, ByteView content);
    /// As replaceBlock(), for a block or its end, but gives back the multiples of 0x100 that it no longer
    /// needs.
    void fitBlock(const Range& old, ByteView content);
    /// A table that grows moves to the end of the index, unless it is among those that have done so before.
    void replaceTable(CoreTable table, ByteView entries);
    void appendToTable(CoreTable table, ByteView entries);

    Game game() const { return game_; }

    Bytes core;
    Bytes index;
    Bytes gsRam;

private:
    void shiftOffsets(std::int64_t from, std::int64_t shift);

    Game game_;
};

} // namespace trestle::ratchet
