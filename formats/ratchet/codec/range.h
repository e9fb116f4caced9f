#pragma once

#include "core/io/byte_reader.h"

namespace trestle::ratchet {

constexpr std::int64_t sectorSize = 0x800;

/// Two s32 in the file, counting bytes or sectors.
struct Range {
    std::int64_t start = 0;
    std::int64_t size = 0;

    std::int64_t end() const { return start + size; }
    bool overlaps(const Range& other) const {
        return size > 0 && other.size > 0 && start < other.end() && other.start < end();
    }
    bool operator==(const Range&) const = default;
};

inline Range readRange(const ByteReader& reader, std::int64_t offset, std::string_view field) {
    return {reader.read<std::int32_t>(offset, field), reader.read<std::int32_t>(offset + 4, field)};
}

inline void writeRange(std::span<std::uint8_t> bytes, std::size_t offset, const Range& range) {
    store<std::int32_t>(bytes, offset, static_cast<std::int32_t>(range.start));
    store<std::int32_t>(bytes, offset + 4, static_cast<std::int32_t>(range.size));
}

inline std::int64_t sectorsFor(std::uint64_t bytes) {
    return static_cast<std::int64_t>(roundUp(bytes, sectorSize) / sectorSize);
}

/// Overwrites bytes inside a buffer.
inline void storeBytes(std::span<std::uint8_t> bytes, std::size_t offset, ByteView content) {
    expect(offset <= bytes.size() && content.size() <= bytes.size() - offset,
           "a write lies inside its buffer");
    std::ranges::copy(content, bytes.begin() + offset);
}

/// `bytes` with `content`, and zeros up to `length`, in place of the range.
inline Bytes spliced(ByteView bytes, const Range& range, ByteView content, std::size_t length) {
    Bytes result;
    result.reserve(bytes.size() - range.size + length + sectorSize);
    append(result, bytes.first(range.start));
    append(result, content);
    result.resize(range.start + length);
    append(result, bytes.subspan(range.end()));
    return result;
}

} // namespace trestle::ratchet
