#pragma once

#include "core/io/byte_reader.h"

namespace trestle::ratchet {

/// Trestle's side files open with twelve letters and a version, and end in the CRC-32 of all before it.
void requireWholeOwnFile(const ByteReader& file, std::string_view magic, std::uint32_t version,
                         std::int64_t headerSize);

} // namespace trestle::ratchet
