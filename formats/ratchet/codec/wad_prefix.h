#pragma once

#include "core/io/bytes.h"

namespace trestle::ratchet {

/// Whole blocks from the start of a stream, and how much data they stand for.
struct WadPrefix {
    ByteView blocks;
    std::size_t dataSize = 0;
};

/// The blocks of `oldStream` that keep the game's rules and give the start of `data`, but not all of it.
/// None if the whole stream gives just that data.
WadPrefix reusableWadPrefix(ByteView oldStream, ByteView data);

} // namespace trestle::ratchet
