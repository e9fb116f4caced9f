#include "core/sources/gamecube_source.h"

#include "core/base/text.h"
#include "core/io/byte_reader.h"

namespace trestle {
namespace {

constexpr std::uint64_t bootHeaderBytes = 0x440;
constexpr std::uint64_t programOffsetField = 0x420;
constexpr std::uint64_t tableOffsetField = 0x424;
constexpr std::uint64_t apploaderOffset = 0x2440;
constexpr std::int64_t tableEntryBytes = 12;
constexpr std::uint64_t maxFileTableBytes = 16 << 20;

std::string_view nameOfEntry(const ByteReader& table, std::int64_t entry, std::int64_t namesStart) {
    constexpr std::size_t longestName = 255;
    const std::int64_t start = namesStart + (table.read<std::uint32_t>(entry, "name") & 0xFFFFFF);
    const std::string_view rest =
        start < table.size() ? asText(table.bytes()).substr(start, longestName + 1) : std::string_view();
    const std::string_view name = rest.substr(0, rest.find('\0'));
    if (name.empty() || name.size() == rest.size() || name == "." || name == "..") {
        table.failAt(entry, "an entry has no valid name: the image is damaged");
    }
    return name;
}

} // namespace

bool isGameCubeImage(const File& image) {
    return image.holds(0x1C, asBytes("\xC2\x33\x9F\x3D"));
}

GameCubeSource::GameCubeSource(const Path& path) : DiscSource(path) {
    namingFile(path, [&] { readTable(); });
}

std::uint64_t GameCubeSource::wordAt(std::uint64_t offset) const {
    return loadUnchecked<std::uint32_t>(image().read(offset, 4, "disc header").data(), std::endian::big);
}

void GameCubeSource::readTable() {
    table_ = {wordAt(tableOffsetField), wordAt(tableOffsetField + 4)};
    if (table_.start < bootHeaderBytes || table_.length > maxFileTableBytes) {
        throw Error(
            "disc header", tableOffsetField,
            fmt::format("a file table of {} bytes at 0x{:X} lies in the header, or exceeds the limit of {}: "
                        "the image is damaged",
                        table_.length, table_.start, maxFileTableBytes));
    }
    const Bytes bytes = image().read(table_.start, table_.length, "file table");
    const ByteReader table(bytes, "file table", table_.start, std::endian::big);
    const std::int64_t count = table.read<std::uint32_t>(8, "the number of entries");
    if (bytes.front() != 1 || count == 0 || count * tableEntryBytes > table.size()) {
        table.failAt(
            0, fmt::format(
                   "it does not start with a folder whose entries fit its {} bytes: the image is damaged",
                   table.size()));
    }
    const std::uint64_t imageSize = image().size();
    // Each open folder, with the entry at which it ends.
    std::vector<std::pair<Path, std::int64_t>> folders{{Path(), count}};
    for (std::int64_t number = 1; number < count; ++number) {
        while (folders.back().second <= number) {
            folders.pop_back();
        }
        const std::int64_t entry = number * tableEntryBytes;
        Path name = folders.back().first / stepOf(nameOfEntry(table, entry, count * tableEntryBytes));
        const std::uint32_t length = table.read<std::uint32_t>(entry + 8, "length");
        const DiscExtent extent{table.read<std::uint32_t>(entry + 4, "offset"), length};
        if (bytes[entry] != 0) {
            if (length <= number || length > folders.back().second) {
                table.failAt(entry, fmt::format("the folder {} ends outside its parent: the image is damaged",
                                                toText(name)));
            }
            add(name, {.isFolder = true}, 0);
            folders.emplace_back(std::move(name), length);
        } else if (length > 0 && extent.end() > imageSize) {
            table.failAt(entry,
                         fmt::format("{} ends at 0x{:X}, and the image at 0x{:X}: it is truncated or damaged",
                                     toText(name), extent.end(), imageSize));
        } else if (extent.overlaps(table_) || extent.overlaps({0, bootHeaderBytes})) {
            table.failAt(entry, fmt::format("{} overlaps the header or the file table: the image is damaged",
                                            toText(name)));
        } else {
            addFile({std::move(name), extent, table_.start + entry + 4});
        }
    }
}

Bytes GameCubeSource::entryFor(const DiscExtent& extent) const {
    Bytes bytes;
    append<std::uint32_t>(bytes, extent.start, std::endian::big);
    append<std::uint32_t>(bytes, extent.length, std::endian::big);
    return bytes;
}

DiscExtent GameCubeSource::programExtent() const {
    constexpr std::uint64_t headerBytes = 0x100;
    constexpr std::uint64_t sizesOffset = 0x90;
    constexpr std::uint64_t sections = 18;
    DiscExtent program{wordAt(programOffsetField), headerBytes};
    const bool hasProgram = program.start != 0 && program.end() <= image().size();
    for (std::uint64_t field = 0; hasProgram && field < 4 * sections; field += 4) {
        program.length = std::max(program.length, wordAt(program.start + field) +
                                                      wordAt(program.start + sizesOffset + field));
    }
    return program;
}

std::vector<DiscExtent> GameCubeSource::reservedExtents(std::uint64_t /*originalLength*/) const {
    const std::uint64_t loaderBytes = image().size() >= apploaderOffset + 0x20
                                          ? wordAt(apploaderOffset + 0x14) + wordAt(apploaderOffset + 0x18)
                                          : 0;
    return {{0, apploaderOffset + 0x20 + loaderBytes},
            programExtent(),
            {table_.start, std::max(table_.length, wordAt(tableOffsetField + 8))}};
}

std::uint32_t GameCubeSource::identity() const {
    return checksum(image().read(0, bootHeaderBytes, "disc header"));
}

} // namespace trestle
