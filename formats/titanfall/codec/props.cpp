#include "formats/titanfall/codec/props.h"

#include "formats/titanfall/codec/entities.h"
#include "formats/titanfall/codec/vectors.h"

namespace trestle::titanfall {
namespace {

constexpr std::int64_t gameEntrySize = 16;
constexpr std::int64_t modelNameSize = 128;
constexpr std::int64_t oldPropSize = 84;

struct GameEntry {
    std::string_view name;
    std::uint16_t flags = 0;
    std::uint16_t version = 0;
    SharedBytes content;

    bool holdsProps() const { return name == "prps"; }
};

std::vector<GameEntry> readGameEntries(const Lumps& lumps) {
    if (lumps[lump::game].empty()) {
        return {};
    }
    const ByteReader reader = lumps.reader(lump::game);
    const ByteReader table = reader.table(4, reader.read<std::uint32_t>(0, "the count"), gameEntrySize,
                                          "the game lump's directory");
    RunBudget budget(lumps[lump::game].size());
    std::vector<GameEntry> entries;
    for (std::int64_t place = 0; place < table.size(); place += gameEntrySize) {
        const std::int64_t fileOffset = table.read<std::uint32_t>(place + 8, "an offset");
        const std::int64_t offset = fileOffset - lumps.gameLumpOffset;
        const std::int64_t length = table.read<std::uint32_t>(place + 12, "a length");
        if (length > 0 && (offset < 0 || offset + length > reader.size() || !budget.take(length))) {
            table.failAt(place + 8,
                         fmt::format("{} bytes at 0x{:X} are not inside the lump, which has {} at 0x{:X}",
                                     length, fileOffset, reader.size(), lumps.gameLumpOffset));
        }
        entries.push_back(
            {asText(table.view(place, 4, "a name")), table.read<std::uint16_t>(place + 4, "flags"),
             table.read<std::uint16_t>(place + 6, "a version"), lumps[lump::game].part(offset, length)});
    }
    return entries;
}

Prop propFromVersion12(ByteView old) {
    struct Move {
        std::size_t from;
        std::size_t to;
        std::size_t length;
    };
    // Origin and angles, scale, model, solid to cubemap, fade scale, lighting origin, tint, contents.
    constexpr auto moves = std::to_array<Move>({{0, 0, 24},
                                                {72, 24, 4},
                                                {24, 28, 2},
                                                {30, 30, 6},
                                                {56, 36, 4},
                                                {44, 40, 12},
                                                {64, 52, 4},
                                                {76, 56, 8}});
    Prop prop;
    for (const Move& move : moves) {
        std::ranges::copy(old.subspan(move.from, move.length), prop.bytes.begin() + move.to);
    }
    return prop;
}

StaticProps readPropEntry(const GameEntry& entry) {
    const ByteReader reader(entry.content.view(), "static props");
    if (entry.version != 12 && entry.version != 13) {
        reader.failAt(0, fmt::format("their version is {}, not 12 or 13", entry.version));
    }
    const bool old = entry.version == 12;
    StaticProps read;
    const std::int64_t namesEnd = 4 + reader
                                          .table(4, reader.read<std::uint32_t>(0, "the model count"),
                                                 modelNameSize, "the list of prop models")
                                          .size();
    for (std::int64_t name = 4; name < namesEnd; name += modelNameSize) {
        read.models.push_back(entry.content.part(name, modelNameSize));
    }
    const std::int64_t place =
        namesEnd + (old ? 4 + 2 * std::int64_t{reader.read<std::uint32_t>(namesEnd, "the leaf count")} : 0);
    const std::int64_t stride = old ? oldPropSize : std::int64_t{Prop::size};
    const ByteReader table = reader.table(place + 12, reader.read<std::uint32_t>(place, "the prop count"),
                                          stride, "the list of props");
    read.countsAfterTotal = {reader.read<std::uint32_t>(place + 4, "a count"),
                             reader.read<std::uint32_t>(place + 8, "a count")};
    for (std::int64_t offset = 0; offset < table.size(); offset += stride) {
        const ByteView record = table.view(offset, stride, "a prop");
        if (old) {
            read.props.push_back(propFromVersion12(record));
        } else {
            std::ranges::copy(record, read.props.emplace_back().bytes.begin());
        }
    }
    return read;
}

Bytes writePropEntry(const StaticProps& props) {
    Bytes bytes;
    append<std::uint32_t>(bytes, props.models.size());
    for (const SharedBytes& name : props.models) {
        append(bytes, name.view());
    }
    append<std::uint32_t>(bytes, props.props.size());
    for (const std::uint32_t count : props.countsAfterTotal) {
        append<std::uint32_t>(bytes, count);
    }
    for (const Prop& prop : props.props) {
        append(bytes, prop.bytes);
    }
    // Version 13 ends with a second list, which version 12 has nothing for.
    append<std::uint32_t>(bytes, 0);
    return bytes;
}

} // namespace

Vector3 Prop::origin() const {
    return loadVector(bytes.data());
}

Vector3 Prop::angles() const {
    return loadVector(&bytes[12]);
}

std::optional<Affine> Prop::placement() const {
    return isUsable(origin()) && isUsable(angles()) ? std::optional(placementAt(origin(), angles()))
                                                    : std::nullopt;
}

std::string StaticProps::modelName(std::size_t model) const {
    const std::string_view field = model < models.size() ? asText(models[model].view()) : "";
    return std::string(field.substr(0, field.find('\0')));
}

StaticProps readProps(const Lumps& lumps) {
    const std::vector<GameEntry> entries = readGameEntries(lumps);
    const auto entry = std::ranges::find_if(entries, &GameEntry::holdsProps);
    return entry == entries.end() || entry->content.empty() ? StaticProps() : readPropEntry(*entry);
}

Bytes writeProps(const Lumps& lumps, const StaticProps& props) {
    std::vector<GameEntry> entries = readGameEntries(lumps);
    const auto replaced = std::ranges::find_if(entries, &GameEntry::holdsProps);
    if (replaced == entries.end()) {
        return lumps[lump::game].copy();
    }
    replaced->version = 13;
    replaced->content = SharedBytes(writePropEntry(props));
    Bytes bytes;
    Bytes contents;
    append<std::uint32_t>(bytes, entries.size());
    for (const GameEntry& entry : entries) {
        padTo(contents, 4);
        append(bytes, asBytes(entry.name));
        append<std::uint16_t>(bytes, entry.flags);
        append<std::uint16_t>(bytes, entry.version);
        append<std::uint32_t>(bytes,
                              lumps.gameLumpOffset + 4 + gameEntrySize * entries.size() + contents.size());
        append<std::uint32_t>(bytes, entry.content.size());
        append(contents, entry.content.view());
    }
    append(bytes, contents);
    return bytes;
}

Bytes movedGameLump(const Lumps& lumps, std::uint32_t newOffset) {
    Bytes bytes = lumps[lump::game].copy();
    const std::size_t count = bytes.size() < 4 ? 0 : loadUnchecked<std::uint32_t>(bytes.data());
    for (std::size_t entry = 0; entry < count && 4 + (entry + 1) * gameEntrySize <= bytes.size(); ++entry) {
        const std::size_t field = 4 + entry * gameEntrySize + 8;
        store<std::uint32_t>(bytes, field,
                             loadUnchecked<std::uint32_t>(&bytes[field]) - lumps.gameLumpOffset + newOffset);
    }
    return bytes;
}

} // namespace trestle::titanfall
