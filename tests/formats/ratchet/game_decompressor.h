#pragma once

#include "core/io/bytes.h"

#include <map>

namespace trestle::ratchet {

struct GameDecompression {
    Bytes output;
    /// How often each sort of packet occurred, by the names of expected.json.
    std::map<std::string, int> packets;
};

/// A model of the game's decompressor that shares no code with the product's. It sees a stream only through
/// two buffers, and throws an Error wherever the game would trap or read what is not there.
GameDecompression decompressAsTheGame(ByteView stream);

} // namespace trestle::ratchet
