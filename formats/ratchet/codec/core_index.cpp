#include "formats/ratchet/codec/core_index.h"

#include "formats/ratchet/codec/limits.h"

namespace trestle::ratchet {
namespace {

constexpr std::int64_t classEntrySize = 0x20;
constexpr std::uint8_t endOfTextures = 0xFF;

std::pair<std::int64_t, const char*> strideAndName(CoreTable table) {
    switch (table) {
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

} // namespace

ByteReader readCoreTable(const ByteReader& index, CoreTable table) {
    const auto [stride, name] = strideAndName(table);
    const auto field = static_cast<std::int64_t>(table);
    const auto count = index.read<std::int32_t>(field, name);
    if (count > maxTableEntries) {
        index.failAt(field, fmt::format("the {} claims {} entries, and the limit is {}", name, count,
                                        maxTableEntries));
    }
    return index.table(count == 0 ? 0 : index.read<std::int32_t>(field + 4, name), count, stride, name);
}

std::vector<ClassEntry> readTieClassEntries(const ByteReader& index) {
    const ByteReader table = readCoreTable(index, CoreTable::TieClasses);
    std::vector<ClassEntry> entries;
    for (std::int64_t offset = 0; offset < table.size(); offset += classEntrySize) {
        const ByteView textures = table.view(offset + 0x10, 16, "textures");
        entries.push_back({table.read<std::int32_t>(offset, "core offset"),
                           table.read<std::int32_t>(offset + 4, "class number"),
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

std::vector<std::int64_t> readBlockStarts(const ByteReader& index) {
    std::vector<std::int64_t> starts;
    const auto addEach = [&](const ByteReader& table, std::int64_t stride) {
        for (std::int64_t offset = 0; offset < table.size(); offset += stride) {
            starts.push_back(table.read<std::int32_t>(offset, "core offset"));
        }
    };
    for (const std::int64_t field : {0x08, 0x0C, 0x10, 0x14, 0x60, 0x64, 0x68, 0x7C, 0xA0, 0xA4, 0xA8}) {
        starts.push_back(index.read<std::int32_t>(field, "core offset"));
    }
    for (const CoreTable table :
         {CoreTable::MobyClasses, CoreTable::TieClasses, CoreTable::ShrubClasses, CoreTable::Gadgets}) {
        try {
            addEach(readCoreTable(index, table), strideAndName(table).first);
        } catch (const Error&) {
            // Without this table some blocks seem longer than they are, which does not hinder reading them.
        }
    }
    constexpr std::int64_t animationsSize = 256 * 4;
    const std::int64_t animations = index.read<std::int32_t>(0x78, "animations");
    if (animations > 0 && animations + animationsSize <= index.size()) {
        addEach(index.part(animations, animationsSize, "animations"), 4);
    }
    std::ranges::sort(starts);
    return starts;
}

Range blockAt(std::span<const std::int64_t> blockStarts, std::int64_t offset, std::int64_t coreSize) {
    const auto next = std::ranges::upper_bound(blockStarts, offset);
    const std::int64_t end = next == blockStarts.end() ? coreSize : std::min(*next, coreSize);
    return {offset, std::max<std::int64_t>(end - offset, 0)};
}

std::int32_t readPixelsOffset(const ByteReader& index) {
    return index.read<std::int32_t>(0x60, "offset of the pixels");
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
