#pragma once

#include "core/io/byte_reader.h"

namespace trestle {

/// Trestle's side files open with twelve letters and a version, and end in the CRC-32 of all before it.
/// `version` is the newest.
inline void requireWholeSideFile(const ByteReader& file, std::string_view magic, std::uint32_t version,
                                 std::int64_t headerSize) {
    if (!asText(file.view(0, headerSize, "the header")).starts_with(magic)) {
        file.failAt(0, "it was not written by Trestle");
    }
    if (const auto found = file.read<std::uint32_t>(0x0C, "version"); found == 0 || found > version) {
        file.failAt(
            0x0C, fmt::format("it has version {}, and this Trestle reads up to version {}", found, version));
    }
    const std::int64_t end = file.size() - 4;
    if (checksum(file.bytes().first(end)) != file.read<std::uint32_t>(end, "checksum")) {
        file.failAt(end, "it is damaged or truncated");
    }
}

} // namespace trestle
