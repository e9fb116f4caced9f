#pragma once

#include "core/io/byte_reader.h"

namespace trestle::ratchet {

/// The game's decompressor takes less than ours. Throws an Error at the first place where a stream that
/// ours accepts would trap or mislead it.
void requireStreamRules(const ByteReader& stream);

} // namespace trestle::ratchet
