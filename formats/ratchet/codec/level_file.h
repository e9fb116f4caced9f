#pragma once

#include "formats/ratchet/codec/game.h"
#include "formats/ratchet/codec/level_parts.h"

#include <map>

// A level by itself: behind the header that Wrench gives it for RAC1, or as a sequel's disc holds it.
namespace trestle::ratchet {

/// Terrain and collision that a sequel loads over the core's. An absent one is empty.
using LevelChunks = std::array<SharedBytes, 3>;

struct LevelFile {
    SharedBytes bytes;
    Game game = Game::Rac1;
    int number = 0;
    Extents extents;
    LevelParts parts;
    LevelChunks chunks;
    /// The header that the rest was read by, if that is not the one in `bytes`.
    Bytes replacedHeader = {};
};

/// By the size with which the header opens. Not set for a file of any other sort.
std::optional<Game> gameOfLevelHeader(std::int32_t headerSize);
std::int64_t levelFileLimit(Game game);

/// These take a header for which gameOfLevelHeader() is set. The places of all its ranges:
std::vector<std::int64_t> rangeFieldsOf(const ByteReader& header);
/// Up to the end of its last range.
std::int64_t sectorsOfLevelFile(const ByteReader& header);
int levelNumberOf(const ByteReader& header);

LevelFile readLevelFile(const SharedBytes& bytes);
/// For a file on a sequel's disc. The game goes by the copy of its header in the table of contents, and a
/// patched disc may have an outdated one in the file.
LevelFile readLevelFile(const SharedBytes& bytes, ByteView headerCopy);
/// The file with the header that it was read by, as it must be away from its disc.
LevelFile standaloneLevelFile(const LevelFile& file);

/// For RAC1.
Bytes writeLevelFile(int number, const LevelParts& parts);

/// `original` with other parts and chunks. A range moves only if one before it has outgrown its sectors.
Bytes writeLevelFile(const LevelFile& original, const LevelParts& parts, const LevelChunks& chunks);

/// Contents for further ranges of the header, by their field.
using OtherRanges = std::map<std::int64_t, Bytes>;

Bytes writeLevelFile(const LevelFile& original, const LevelParts& parts, const LevelChunks& chunks,
                     const OtherRanges& others);
/// Empty if it is absent.
ByteView rangeOfLevelFile(const LevelFile& file, std::int64_t field);

enum class ChunkStream { Terrain = 0, Collision = 4 };
/// Up to the end of the chunk. Not set if the chunk or the stream is absent.
std::optional<ByteReader> readChunkStream(ByteView chunk, ChunkStream which);
/// For a chunk that has a collision stream.
Bytes withChunkCollision(ByteView chunk, ByteView stream);

} // namespace trestle::ratchet
