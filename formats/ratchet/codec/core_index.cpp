#include "formats/ratchet/codec/core_index.h"

#include "formats/ratchet/codec/limits.h"

namespace trestle::ratchet {
namespace {

constexpr std::int64_t classEntrySize = 0x20;
constexpr std::uint8_t endOfTextures = 0xFF;

std::pair<std::int64_t, const char*> strideAndName(CoreTable table) {
    switch (table) {
    case CoreTable::GsRam:
        return {0x10, "GS RAM table"};
    case CoreTable::TerrainTextures:
        return {0x10, "terrain texture table"};
    case CoreTable::MobyTextures:
        return {0x10, "moby texture table"};
    case CoreTable::ShrubTextures:
        return {0x10, "shrub texture table"};
    case CoreTable::MobyClasses:
        return {classEntrySize, "moby class table"};
    case CoreTable::TieClasses:
        return {classEntrySize, "tie class table"};
    case CoreTable::ShrubClasses:
        return {0x30, "shrub class table"};
    case CoreTable::TieTextures:
        return {0x10, "tie texture table"};
    case CoreTable::Gadgets:
        return {0x10, "gadget table"};
    }
    abortOnBrokenContract("the table is one of the index's");
}

/// An edit of a table that lay in the header would overwrite the other tables' offsets.
ByteReader tableAfterHeader(const ByteReader& index, std::int64_t start, std::int64_t count,
                            std::int64_t stride, const char* name) {
    constexpr std::int64_t headerSize = 0xB0;
    ByteReader table = index.table(start, count, stride, name);
    if (count > 0 && start < headerSize) {
        index.failAt(start, fmt::format("the {} cannot start inside the header", name));
    }
    return table;
}

} // namespace

std::int64_t strideOf(CoreTable table) {
    return strideAndName(table).first;
}

ByteReader readCoreTable(const ByteReader& index, CoreTable table) {
    const auto [stride, name] = strideAndName(table);
    const auto field = static_cast<std::int64_t>(table);
    const auto count = index.read<std::int32_t>(field, name);
    if (count > maxTableEntries) {
        index.failAt(field, fmt::format("the {} claims {} entries, and the limit is {}", name, count,
                                        maxTableEntries));
    }
    return tableAfterHeader(index, count == 0 ? 0 : index.read<std::int32_t>(field + 4, name), count, stride,
                            name);
}

ByteReader furtherUploadsOf(const ByteReader& index) {
    const std::int64_t end =
        index.read<std::int32_t>(4, "GS RAM table") + readCoreTable(index, CoreTable::GsRam).size();
    return tableAfterHeader(index, end, index.read<std::int32_t>(0x84, "further entries"),
                            strideOf(CoreTable::GsRam), "further entries of GS RAM");
}

std::vector<ClassEntry> readClassEntries(const ByteReader& index, CoreTable table) {
    const ByteReader stored = readCoreTable(index, table);
    std::vector<ClassEntry> entries;
    for (std::int64_t offset = 0; offset < stored.size(); offset += strideOf(table)) {
        const ByteView textures = stored.view(offset + 0x10, 16, "textures");
        entries.push_back({stored.read<std::int32_t>(offset, "core offset"),
                           stored.read<std::int32_t>(offset + 4, "class number"),
                           {textures.begin(), std::ranges::find(textures, endOfTextures)}});
    }
    return entries;
}

Bytes writeTieClassEntry(const ClassEntry& entry) {
    Bytes bytes(0x10);
    store<std::int32_t>(bytes, 0, entry.coreOffset);
    store<std::int32_t>(bytes, 4, entry.number);
    append(bytes, entry.textures);
    bytes.resize(classEntrySize, endOfTextures);
    return bytes;
}

std::vector<std::int64_t> coreOffsetFields(const ByteReader& index, Game game, DamagedTables damaged) {
    std::vector<std::int64_t> fields{0x08, 0x0C, 0x10, 0x14, 0x60, 0x64, 0x68, 0x7C, 0xA0, 0xA4, 0xA8};
    const auto addEach = [&](std::int64_t stride, const std::function<ByteReader()>& readTable) {
        try {
            const ByteView table = readTable().bytes();
            for (std::int64_t offset = 0; offset < std::ssize(table); offset += stride) {
                fields.push_back(table.data() - index.bytes().data() + offset);
            }
        } catch (const Error&) {
            if (damaged == DamagedTables::Refuse) {
                throw;
            }
        }
    };
    std::vector tables{CoreTable::MobyClasses, CoreTable::TieClasses, CoreTable::ShrubClasses};
    if (game == Game::Rac1) {
        tables.push_back(CoreTable::Gadgets);
    } else {
        fields.insert(fields.end(), {0xB0, 0xB8});
    }
    // In Deadlocked this one is an offset into the index.
    if (game == Game::Rac2Or3) {
        fields.push_back(0xB4);
    }
    for (const CoreTable table : tables) {
        addEach(strideOf(table), [&] { return readCoreTable(index, table); });
    }
    if (const auto animations = index.read<std::int32_t>(0x78, "animations");
        animations != 0 && game != Game::Rac4) {
        addEach(4, [&] { return tableAfterHeader(index, animations, 256, 4, "animations"); });
    }
    std::ranges::sort(fields);
    fields.erase(std::unique(fields.begin(), fields.end()), fields.end());
    return fields;
}

std::vector<std::int64_t> readBlockStarts(const ByteReader& index, Game game) {
    // Without a damaged table some blocks seem longer than they are, which does not hinder reading them.
    std::vector<std::int64_t> starts = coreOffsetFields(index, game, DamagedTables::Skip);
    for (std::int64_t& start : starts) {
        start = index.read<std::int32_t>(start, "core offset");
    }
    std::ranges::sort(starts);
    return starts;
}

Range blockAt(std::span<const std::int64_t> blockStarts, std::int64_t offset, std::int64_t coreSize) {
    const auto next = std::ranges::upper_bound(blockStarts, offset);
    const std::int64_t end = next == blockStarts.end() ? coreSize : std::min(*next, coreSize);
    return {offset, std::max<std::int64_t>(end - offset, 0)};
}

std::optional<std::int64_t> readBlockOffset(const ByteReader& index, CoreBlock block) {
    const auto offsetOf = [&](CoreBlock which) {
        return index.read<std::int32_t>(static_cast<std::int64_t>(which), "core offset");
    };
    // The terrain comes first, unless the pixels do.
    const bool zeroIsReal =
        block == CoreBlock::Pixels || (block == CoreBlock::Terrain && offsetOf(CoreBlock::Pixels) != 0);
    return offsetOf(block) != 0 || zeroIsReal ? std::optional(offsetOf(block)) : std::nullopt;
}

CoreSizes readCoreSizes(const ByteReader& index) {
    return {index.read<std::uint32_t>(0x88, "compressed size"),
            index.read<std::uint32_t>(0x8C, "decompressed size")};
}

void writeCoreSizes(std::span<std::uint8_t> index, const CoreSizes& sizes) {
    store<std::uint32_t>(index, 0x88, sizes.compressed);
    store<std::uint32_t>(index, 0x8C, sizes.decompressed);
}

} // namespace trestle::ratchet
