#pragma once

#include "core/io/bytes.h"

namespace trestle::titanfall {

/// Decodes one stream of LZHAM alpha with a dictionary of 2^20, which must fill `output` exactly and match
/// its Adler-32. Throws an Error if it does not.
void decodeLzham(ByteView stream, std::span<std::uint8_t> output);

} // namespace trestle::titanfall
