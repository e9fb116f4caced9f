#pragma once

#include "core/io/byte_reader.h"

// The game's compressed streams, a relative of LZO.
namespace trestle::ratchet {

constexpr std::size_t wadHeaderSize = 16;
/// The game reads a stream through two buffers of this size.
constexpr std::size_t wadBlockSize = 0x2000;

bool opensWithWad(ByteView bytes);

/// The stream at the start of `source`. It does not store its output's size: `expectedSize` is only a hint,
/// and more than `limit` is refused.
Bytes decompressWad(const ByteReader& source, std::size_t limit, std::size_t expectedSize = 0);

enum class Threads { One, All };

/// The result does not depend on `threads`. Of `oldStream` it keeps the header's tag, and the blocks before
/// the first change. Data with no change at all is encoded again, as a rebuild wants: other saves keep the
/// whole stream.
Bytes compressWad(ByteView data, ByteView oldStream = {}, Threads threads = Threads::All);

/// For a stream that decompresses to `oldData`. Also keeps its matches wherever `data` has not changed.
Bytes recompressWad(ByteView data, ByteView oldStream, ByteView oldData);

} // namespace trestle::ratchet
