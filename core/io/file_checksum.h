#pragma once

#include "core/io/bytes.h"

namespace trestle {

/// The CRC-32 of the pieces end to end.
std::uint32_t checksumOfPieces(std::span<const ByteView> pieces);
/// The CRC-32 of a file, read a block at a time. A missing file has 0, as an empty one does.
std::uint32_t checksumOfFile(const Path& path);

} // namespace trestle
