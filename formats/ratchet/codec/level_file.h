#pragma once

#include "formats/ratchet/codec/level_parts.h"

// A level by itself, behind the header that Wrench gives it.
namespace trestle::ratchet {

constexpr std::int32_t levelFileHeaderSize = 0x30;

struct LevelFile {
    SharedBytes bytes;
    int number = 0;
    Extents extents;
    LevelParts parts;
};

LevelFile readLevelFile(const SharedBytes& bytes);

Bytes writeLevelFile(int number, const LevelParts& parts);
/// `original` with other parts. A part moves only if one before it has outgrown its sectors.
Bytes writeLevelFile(const LevelFile& original, const LevelParts& parts);

} // namespace trestle::ratchet
