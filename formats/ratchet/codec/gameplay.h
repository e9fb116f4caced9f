#pragma once

#include "formats/ratchet/codec/range.h"

// A decompressed gameplay file: a header of offsets, and the sections that they point at.
namespace trestle::ratchet {

constexpr std::int64_t gameplayHeaderSize = 37 * 4;
/// A list opens with its count and 12 more bytes.
constexpr std::int64_t listHeaderSize = 16;

/// The place of a section's offset in the header.
enum class Section {
    Lights = 0x04,
    TieClassList = 0x30,
    Ties = 0x34,
    Shrubs = 0x3C,
    Mobys = 0x44,
    OcclusionMappings = 0x8C
};

/// Up to the next section, so with its padding. Not set if the section is absent.
std::optional<ByteReader> readSection(ByteView gameplay, Section section);

/// The gameplay file with `content` in place of the first `oldSize` bytes of a section that readSection()
/// accepts. Whatever follows moves, keeping its alignment. An absent section is added at the end.
Bytes writeSection(ByteView gameplay, Section section, std::size_t oldSize, ByteView content);

/// The records of a list.
ByteReader readList(const ByteReader& section, std::int64_t stride);

std::vector<std::int32_t> readClassList(const ByteReader& section);
Bytes writeClassList(const std::vector<std::int32_t>& numbers);

} // namespace trestle::ratchet
