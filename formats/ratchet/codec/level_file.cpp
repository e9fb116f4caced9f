#include "formats/ratchet/codec/level_file.h"

namespace trestle::ratchet {
namespace {

constexpr std::int64_t fileNumberOffset = 0x08;
constexpr std::int64_t fileExtentsOffset = 0x10;

} // namespace

LevelFile readLevelFile(const SharedBytes& bytes) {
    const ByteReader header(bytes.view, "level header");
    LevelFile file{.bytes = bytes,
                   .number = header.read<std::int32_t>(fileNumberOffset, "the level's number"),
                   .extents = readExtents(header, fileExtentsOffset)};
    for (std::size_t part = 0; part < file.parts.size(); ++part) {
        const Range& range = file.extents[part];
        if (range.size == 0) {
            continue;
        }
        if (range.end() * sectorSize > header.size()) {
            throw Error(partNames[part], range.start * sectorSize,
                        fmt::format("needs {} bytes, but the file ends at 0x{:X}: it is cut off or damaged",
                                    range.size * sectorSize, header.size()));
        }
        file.parts[part] = {bytes.owner,
                            bytes.view.subspan(range.start * sectorSize, range.size * sectorSize)};
    }
    return file;
}

Bytes writeLevelFile(int number, const LevelParts& parts) {
    Bytes bytes(sectorSize);
    store<std::int32_t>(bytes, 0, levelFileHeaderSize);
    store<std::int32_t>(bytes, fileNumberOffset, number);
    storeBytes(bytes, fileExtentsOffset, writeExtents(packedExtents(parts, 1)));
    for (const SharedBytes& part : parts) {
        append(bytes, part.view);
    }
    return bytes;
}

Bytes writeLevelFile(const LevelFile& original, const LevelParts& parts) {
    const ByteView old = original.bytes.view;
    if (std::ranges::equal(parts, original.parts, sameBytes, &SharedBytes::view, &SharedBytes::view)) {
        return {old.begin(), old.end()};
    }
    if (overlapsItself(original.extents)) {
        return writeLevelFile(original.number, parts);
    }
    std::array<std::size_t, 4> order{0, 1, 2, 3};
    std::ranges::sort(order, {}, [&](std::size_t part) { return original.extents[part].start; });
    const LevelParts padded = paddedTo(parts, original.extents);
    Extents extents = original.extents;
    Bytes bytes;
    bytes.reserve(old.size() + old.size() / 8);
    std::size_t copied = 0;
    for (const std::size_t part : order) {
        if (const Range& range = original.extents[part]; range.size > 0) {
            append(bytes, old.subspan(copied, range.start * sectorSize - copied));
            extents[part] = {sectorsFor(bytes.size()), sectorsFor(padded[part].view.size())};
            append(bytes, padded[part].view);
            copied = range.end() * sectorSize;
        }
    }
    append(bytes, old.subspan(copied));
    storeBytes(bytes, fileExtentsOffset, writeExtents(extents));
    return bytes;
}

} // namespace trestle::ratchet
