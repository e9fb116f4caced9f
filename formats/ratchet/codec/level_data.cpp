#include "formats/ratchet/codec/level_data.h"

namespace trestle::ratchet {

std::int64_t dataBlockField(DataBlock block, Game game) {
    constexpr std::array fields{0x10, 0x18, 0x50, 0x58, 0x60};
    return fields[static_cast<std::size_t>(block)] - (game == Game::Rac2Or3 ? 8 : 0);
}

ByteReader readDataBlock(const ByteReader& levelData, DataBlock block, Game game) {
    constexpr std::array names{"core index", "GS RAM", "core data", "art", "gameplay"};
    const char* name = names[static_cast<std::size_t>(block)];
    const std::int64_t field = dataBlockField(block, game);
    const ByteReader header = levelData.part(0, levelDataHeaderSize(game), "level data header");
    const Range range = readRange(header, field, name);
    if (range.size <= 0 || range.start < header.size()) {
        header.failAt(field, fmt::format("the {} is missing", name));
    }
    for (const DataBlock other : {DataBlock::CoreIndex, DataBlock::CoreData}) {
        if (other != block && block != DataBlock::GsRam &&
            range.overlaps(readRange(header, dataBlockField(other, game), name))) {
            header.failAt(field, "the core index and the core data overlap");
        }
    }
    return levelData.part(range.start, range.size, name);
}

Bytes writeDataBlock(ByteView levelData, DataBlock block, ByteView content, Game game) {
    constexpr std::int64_t alignment = 0x40;
    const ByteReader header(levelData, "level data header");
    const Range old = readRange(header, dataBlockField(block, game), "block");
    const auto size = static_cast<std::int64_t>(content.size());
    const auto growth =
        static_cast<std::int64_t>(roundUp(std::max<std::int64_t>(size - old.size, 0), alignment));
    Bytes bytes = spliced(levelData, old, content, old.size + growth);
    writeRange(bytes, dataBlockField(block, game), {old.start, size});
    std::size_t used = old.start + size;
    for (std::int64_t field = 0; field < levelDataHeaderSize(game); field += 8) {
        Range range = readRange(header, field, "block");
        if (range.start >= old.end() && range.size >= 0 && range.end() <= header.size()) {
            range.start += growth;
            writeRange(bytes, field, range);
            used = std::max<std::size_t>(used, range.end());
        }
    }
    // The zeros that filled the last sector are not carried along, or every save would add to them.
    while (bytes.size() > used && bytes.back() == 0) {
        bytes.pop_back();
    }
    padTo(bytes, sectorSize);
    return bytes;
}

} // namespace trestle::ratchet
