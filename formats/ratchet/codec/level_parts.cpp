#include "formats/ratchet/codec/level_parts.h"

#include "formats/ratchet/codec/limits.h"

namespace trestle::ratchet {

SharedBytes share(Bytes bytes) {
    const auto owner = std::make_shared<const Bytes>(std::move(bytes));
    return {owner, *owner};
}

SharedBytes shareAsPart(Bytes bytes) {
    padTo(bytes, sectorSize);
    return share(std::move(bytes));
}

Extents readExtents(const ByteReader& header, std::int64_t offset) {
    Extents extents;
    std::int64_t total = 0;
    for (std::size_t part = 0; part < extents.size(); ++part, offset += 8) {
        const Range range = extents[part] = readRange(header, offset, partNames[part]);
        if (range.size < 0 || (range.size > 0 && range.start <= 0)) {
            header.failAt(offset, fmt::format("the {} cannot be {} sectors at sector {}", partNames[part],
                                              range.size, range.start));
        }
        total += range.size * sectorSize;
        if (total > maxLevelBytes) {
            header.failAt(offset, fmt::format("the {} makes the level exceed the limit of {} bytes",
                                              partNames[part], maxLevelBytes));
        }
    }
    return extents;
}

Bytes writeExtents(const Extents& extents) {
    Bytes bytes(8 * extents.size());
    for (std::size_t part = 0; part < extents.size(); ++part) {
        writeRange(bytes, 8 * part, extents[part]);
    }
    return bytes;
}

Extents packedExtents(const LevelParts& parts, std::int64_t firstSector, const Extents& old) {
    Extents extents;
    for (std::size_t part = 0; part < parts.size(); ++part) {
        const std::int64_t size = sectorsFor(parts[part].view.size());
        extents[part] = {size > 0 ? firstSector : old[part].start, size};
        firstSector += size;
    }
    return extents;
}

Range spanOf(const Extents& extents) {
    std::int64_t start = INT64_MAX;
    std::int64_t end = 0;
    for (const Range& range : extents) {
        if (range.size > 0) {
            start = std::min(start, range.start);
            end = std::max(end, range.end());
        }
    }
    return end > 0 ? Range{start, end - start} : Range{};
}

bool overlap(const Extents& first, const Extents& second) {
    return std::ranges::find_first_of(first, second, &Range::overlaps) != first.end();
}

bool overlapsItself(const Extents& extents) {
    for (std::size_t part = 0; part < extents.size(); ++part) {
        Extents others = extents;
        others[part] = {};
        if (overlap({extents[part]}, others)) {
            return true;
        }
    }
    return false;
}

LevelParts paddedTo(LevelParts parts, const Extents& extents) {
    for (std::size_t part = 0; part < parts.size(); ++part) {
        if (sectorsFor(parts[part].view.size()) < extents[part].size) {
            Bytes padded(extents[part].size * sectorSize);
            storeBytes(padded, 0, parts[part].view);
            parts[part] = share(std::move(padded));
        }
    }
    return parts;
}

} // namespace trestle::ratchet
