#include "core/sources/disc_backup_file.h"

#include "core/io/side_file_header.h"
#include "core/sources/disc_sectors.h"

namespace trestle {
namespace {

constexpr std::string_view sideFileMagic = "TRESTLE-DISC";
constexpr std::uint32_t sideFileVersion = 1;
constexpr std::int64_t sideHeaderSize = 0x30;
constexpr std::int64_t sideLevelSize = 0x28;
constexpr std::int64_t sideSectorSize = 4 + discSectorSize;

} // namespace

DiscBackup readDiscBackup(ByteView bytes) {
    const ByteReader file(bytes, "side file");
    requireWholeSideFile(file, sideFileMagic, sideFileVersion, sideHeaderSize);
    DiscBackup side{.originalLength = file.read<std::uint64_t>(0x10, "original length"),
                    .identity = file.read<std::uint32_t>(0x24, "identity")};
    if (const auto length = file.read<std::uint64_t>(0x18, "length"); length != 0) {
        side.settled = {length, file.read<std::uint32_t>(0x20, "checksum")};
    }
    const ByteReader levels =
        file.table(sideHeaderSize, file.read<std::uint32_t>(0x28, "count"), sideLevelSize, "levels");
    for (std::int64_t offset = 0; offset < levels.size(); offset += sideLevelSize) {
        DiscBackup::Level& level = side.levels[levels.read<std::uint32_t>(offset, "header sector")];
        level.checksum = levels.read<std::uint32_t>(offset + 4, "checksum");
        std::ranges::copy(levels.view(offset + 8, std::ssize(level.place), "place"), level.place.begin());
    }
    const ByteReader sectors = file.table(sideHeaderSize + levels.size(),
                                          file.read<std::uint32_t>(0x2C, "count"), sideSectorSize, "sectors");
    for (std::int64_t offset = 0; offset < sectors.size(); offset += sideSectorSize) {
        const ByteView content = sectors.view(offset + 4, discSectorSize, "content");
        side.sectors[sectors.read<std::uint32_t>(offset, "sector")].assign(content.begin(), content.end());
    }
    return side;
}

Bytes writeDiscBackup(const DiscBackup& side) {
    const DiscBackup::Settled settled = side.settled.value_or(DiscBackup::Settled());
    Bytes bytes;
    append(bytes, asBytes(sideFileMagic));
    append<std::uint32_t>(bytes, sideFileVersion);
    append<std::uint64_t>(bytes, side.originalLength);
    append<std::uint64_t>(bytes, settled.length);
    append<std::uint32_t>(bytes, settled.checksum);
    append<std::uint32_t>(bytes, side.identity);
    append<std::uint32_t>(bytes, side.levels.size());
    append<std::uint32_t>(bytes, side.sectors.size());
    for (const auto& [key, level] : side.levels) {
        append<std::uint32_t>(bytes, key);
        append<std::uint32_t>(bytes, level.checksum);
        append(bytes, level.place);
    }
    for (const auto& [sector, content] : side.sectors) {
        append<std::uint32_t>(bytes, sector);
        append(bytes, content);
    }
    append<std::uint32_t>(bytes, checksum(bytes));
    return bytes;
}

} // namespace trestle
