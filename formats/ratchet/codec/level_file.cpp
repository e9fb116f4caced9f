#include "formats/ratchet/codec/level_file.h"

#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/codec/missions.h"

#include <map>

namespace trestle::ratchet {
namespace {

constexpr std::int64_t fileNumberOffset = 0x08;

/// Offsets in the header; 0 stands for none.
struct FileLayout {
    std::int32_t headerSize = 0;
    Game game = Game::Rac1;
    std::array<std::int64_t, 4> parts{};
    std::int64_t chunks = 0;
    /// One word between the ranges.
    std::int64_t gap = 0;
};

constexpr std::array fileLayouts{FileLayout{0x30, Game::Rac1, {0x10, 0x18, 0x20, 0x28}},
                                 FileLayout{0x60, Game::Rac2Or3, {0x10, 0x20, 0, 0x28}, 0x30},
                                 FileLayout{0x68, Game::Rac2Or3, {0x0C, 0x1C, 0x24, 0x2C}, 0x34, 0x4C},
                                 FileLayout{0xC68, Game::Rac4, {0x18, 0, 0, 0}, 0x28}};

const FileLayout& layoutOfFile(const ByteReader& header) {
    const auto size = header.read<std::int32_t>(0, "the header's size");
    const auto* found = std::ranges::find(fileLayouts, size, &FileLayout::headerSize);
    if (found == fileLayouts.end()) {
        header.failAt(0, fmt::format("no level header has the size 0x{:X}", size));
    }
    return *found;
}

Range readFileRange(const ByteReader& header, std::int64_t field, std::string_view name) {
    const Range range = readRange(header, field, name);
    if (range.size < 0 || (range.size > 0 && range.start <= 0)) {
        header.failAt(field,
                      fmt::format("the {} cannot be {} sectors at sector {}", name, range.size, range.start));
    }
    if (const std::int64_t limit = levelFileLimit(layoutOfFile(header).game);
        range.size > 0 && range.end() * sectorSize > limit) {
        header.failAt(field, fmt::format("the {} makes the level exceed the limit of {} bytes", name, limit));
    }
    return range;
}

SharedBytes contentOfRange(const SharedBytes& file, const Range& range, const char* name) {
    if (range.size == 0) {
        return {};
    }
    if (range.end() * sectorSize > std::ssize(file.view)) {
        throw Error(name, range.start * sectorSize,
                    fmt::format("needs {} bytes, but the file ends at 0x{:X}: it is truncated or damaged",
                                range.size * sectorSize, file.view.size()));
    }
    return {file.owner, file.view.subspan(range.start * sectorSize, range.size * sectorSize)};
}

/// The ranges in use, as (range, field), in the order in which they lie.
std::vector<std::pair<Range, std::int64_t>> rangesInFileOrder(const ByteReader& header) {
    std::vector<std::pair<Range, std::int64_t>> ranges;
    for (const std::int64_t field : rangeFieldsOf(header)) {
        if (const Range range = readRange(header, field, "range"); range.size > 0) {
            ranges.emplace_back(range, field);
        }
    }
    std::ranges::sort(ranges, {}, [](const auto& entry) { return entry.first.start; });
    return ranges;
}

LevelFile readByHeader(const SharedBytes& bytes, const ByteReader& header) {
    const FileLayout& layout = layoutOfFile(header);
    LevelFile file{.bytes = bytes, .game = layout.game, .number = levelNumberOf(header)};
    for (std::size_t part = 0; part < file.parts.size(); ++part) {
        if (layout.parts[part] != 0) {
            file.extents[part] = readFileRange(header, layout.parts[part], partNames[part]);
            file.parts[part] = contentOfRange(bytes, file.extents[part], partNames[part]);
        }
    }
    for (std::int64_t chunk = 0; layout.chunks != 0 && chunk < std::ssize(file.chunks); ++chunk) {
        file.chunks[chunk] =
            contentOfRange(bytes, readFileRange(header, layout.chunks + 8 * chunk, "chunk"), "chunk");
    }
    return file;
}

} // namespace

std::optional<Game> gameOfLevelHeader(std::int32_t headerSize) {
    const auto* found = std::ranges::find(fileLayouts, headerSize, &FileLayout::headerSize);
    return found != fileLayouts.end() ? std::optional(found->game) : std::nullopt;
}

std::int64_t levelFileLimit(Game game) {
    return game == Game::Rac4 ? maxDeadlockedLevelBytes : maxLevelBytes;
}

std::vector<std::int64_t> rangeFieldsOf(const ByteReader& header) {
    const FileLayout& layout = layoutOfFile(header);
    std::vector<std::int64_t> fields;
    for (std::int64_t field = layout.parts[dataPart]; field < layout.headerSize; field += 8) {
        field += field == layout.gap ? 4 : 0;
        fields.push_back(field);
    }
    return fields;
}

std::int64_t sectorsOfLevelFile(const ByteReader& header) {
    std::int64_t end = sectorsFor(layoutOfFile(header).headerSize);
    for (const std::int64_t field : rangeFieldsOf(header)) {
        // Deadlocked marks an absent mission with a size of -1.
        if (readRange(header, field, "range").size > 0) {
            end = std::max(end, readFileRange(header, field, "range").end());
        }
    }
    return end;
}

int levelNumberOf(const ByteReader& header) {
    return header.read<std::int32_t>(fileNumberOffset, "the level's number");
}

LevelFile readLevelFile(const SharedBytes& bytes) {
    return readByHeader(bytes, {bytes.view, "level header"});
}

LevelFile readLevelFile(const SharedBytes& bytes, ByteView headerCopy) {
    const ByteView own = ByteReader(bytes.view, "level file").view(0, std::ssize(headerCopy), "its header");
    Bytes header(headerCopy.begin(), headerCopy.end());
    LevelFile file = readByHeader(bytes, {header, "level header in the table of contents"});
    // Only the copy holds the file's sector.
    storeBytes(header, 4, own.subspan(4, 4));
    if (!sameBytes(header, own)) {
        file.replacedHeader = std::move(header);
    }
    return file;
}

LevelFile standaloneLevelFile(const LevelFile& file) {
    if (file.replacedHeader.empty()) {
        return file;
    }
    Bytes bytes(file.bytes.view.begin(), file.bytes.view.end());
    storeBytes(bytes, 0, file.replacedHeader);
    return readLevelFile(share(std::move(bytes)));
}

Bytes writeLevelFile(int number, const LevelParts& parts) {
    const FileLayout& layout = fileLayouts.front();
    Bytes bytes(sectorSize);
    store<std::int32_t>(bytes, 0, layout.headerSize);
    store<std::int32_t>(bytes, fileNumberOffset, number);
    storeBytes(bytes, layout.parts[dataPart], writeExtents(packedExtents(parts, 1)));
    for (const SharedBytes& part : parts) {
        append(bytes, part.view);
    }
    return bytes;
}

Bytes writeLevelFile(const LevelFile& original, const LevelParts& parts, const LevelChunks& chunks) {
    return writeLevelFile(original, parts, chunks, {});
}

ByteView rangeOfLevelFile(const LevelFile& file, std::int64_t field) {
    const ByteReader header(file.replacedHeader.empty() ? file.bytes.view : ByteView(file.replacedHeader),
                            "level header");
    const bool exists = readRange(header, field, "range").size > 0;
    return exists ? contentOfRange(file.bytes, readFileRange(header, field, "range"), "range").view
                  : ByteView();
}

Bytes writeLevelFile(const LevelFile& original, const LevelParts& parts, const LevelChunks& chunks,
                     const OtherRanges& others) {
    const ByteView old = original.bytes.view;
    const ByteReader header(original.replacedHeader.empty() ? old : ByteView(original.replacedHeader),
                            "level header");
    const FileLayout& layout = layoutOfFile(header);
    std::map<std::int64_t, ByteView> changed(others.begin(), others.end());
    for (std::size_t part = 0; part < parts.size(); ++part) {
        if (!sameBytes(parts[part].view, original.parts[part].view)) {
            changed[layout.parts[part]] = parts[part].view;
        }
    }
    for (std::int64_t chunk = 0; chunk < std::ssize(chunks); ++chunk) {
        if (!sameBytes(chunks[chunk].view, original.chunks[chunk].view)) {
            changed[layout.chunks + 8 * chunk] = chunks[chunk].view;
        }
    }
    if (changed.empty()) {
        return {old.begin(), old.end()};
    }
    if (original.game == Game::Rac1 && overlapsItself(original.extents)) {
        return writeLevelFile(original.number, parts);
    }
    Bytes bytes;
    bytes.reserve(old.size() + old.size() / 8);
    std::int64_t copied = 0;
    for (const auto& [range, field] : rangesInFileOrder(header)) {
        if (range.start * sectorSize < std::max<std::int64_t>(copied, layout.headerSize) ||
            range.end() * sectorSize > std::ssize(old)) {
            header.failAt(field, "this range overlaps another or extends past the end of the file, so the "
                                 "level cannot be repacked");
        }
        append(bytes, old.subspan(copied, range.start * sectorSize - copied));
        if (copied == 0) {
            storeBytes(bytes, 0, original.replacedHeader);
        }
        const std::int64_t start = sectorsFor(bytes.size());
        append(bytes, changed.contains(field)
                          ? changed[field]
                          : old.subspan(range.start * sectorSize, range.size * sectorSize));
        const std::int64_t size = std::max(range.size, sectorsFor(bytes.size()) - start);
        bytes.resize((start + size) * sectorSize);
        writeRange(bytes, field, {start, size});
        copied = range.end() * sectorSize;
    }
    append(bytes, old.subspan(copied));
    if (original.game == Game::Rac4) {
        followMovedMissions(bytes, header);
    }
    return bytes;
}

std::optional<ByteReader> readChunkStream(ByteView chunk, ChunkStream which) {
    const ByteReader reader(chunk, "chunk");
    const std::int32_t start =
        chunk.empty() ? 0 : reader.read<std::int32_t>(static_cast<std::int64_t>(which), "a stream's offset");
    return start > 0 ? std::optional(reader.rest(start, "stream of a chunk")) : std::nullopt;
}

Bytes withChunkCollision(ByteView chunk, ByteView stream) {
    const ByteReader reader(chunk, "chunk");
    const auto field = static_cast<std::int64_t>(ChunkStream::Collision);
    const auto start = reader.read<std::int32_t>(field, "a stream's offset");
    const bool comesLast = start > std::max(reader.read<std::int32_t>(0, "a stream's offset"), 7);
    const ByteView kept = comesLast ? reader.view(0, start, "the terrain") : chunk;
    Bytes bytes(kept.begin(), kept.end());
    padTo(bytes, 0x10);
    store<std::int32_t>(bytes, field, static_cast<std::int32_t>(bytes.size()));
    append(bytes, stream);
    return bytes;
}

} // namespace trestle::ratchet
