#pragma once

#include "formats/ratchet/codec/range.h"

#include <memory>

// The four parts of a level, which a disc and a level file hold alike.
namespace trestle::ratchet {

constexpr std::size_t dataPart = 0;
constexpr std::size_t ntscPart = 1;
constexpr std::size_t palPart = 2;
constexpr std::size_t occlusionPart = 3;
constexpr std::array<const char*, 4> partNames{"level data", "NTSC gameplay", "PAL gameplay",
                                               "occlusion range"};

/// Bytes that keep the buffer they lie in alive.
struct SharedBytes {
    std::shared_ptr<const Bytes> owner;
    ByteView view;
};

SharedBytes share(Bytes bytes);
/// Filled up with zeros to whole sectors.
SharedBytes shareAsPart(Bytes bytes);

/// Each is a whole number of sectors; an absent one is empty.
using LevelParts = std::array<SharedBytes, 4>;
/// Where the parts lie, in sectors.
using Extents = std::array<Range, 4>;

/// Refuses what is negative, or larger than a level can be.
Extents readExtents(const ByteReader& header, std::int64_t offset);
Bytes writeExtents(const Extents& extents);

/// The parts end to end. An absent one keeps its range in `old`.
Extents packedExtents(const LevelParts& parts, std::int64_t firstSector, const Extents& old = {});
/// From the first sector to the last.
Range spanOf(const Extents& extents);
bool overlap(const Extents& first, const Extents& second);
bool overlapsItself(const Extents& extents);

/// Fills each part up with zeros to the size of its extent, if that is larger.
LevelParts paddedTo(LevelParts parts, const Extents& extents);

} // namespace trestle::ratchet
