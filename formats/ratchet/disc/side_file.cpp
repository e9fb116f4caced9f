#include "formats/ratchet/disc/side_file.h"

#include "formats/ratchet/codec/own_file.h"

namespace trestle::ratchet {
namespace {

constexpr std::string_view sideFileMagic = "TRESTLE-DISC";
constexpr std::uint32_t sideFileVersion = 1;
constexpr std::int64_t sideHeaderSize = 0x30;
constexpr std::int64_t sideLevelSize = 0x28;
constexpr std::int64_t sideSectorSize = 4 + sectorSize;

} // namespace

SideFile readSideFile(ByteView bytes) {
    const ByteReader file(bytes, "side file");
    requireWholeOwnFile(file, sideFileMagic, sideFileVersion, sideHeaderSize);
    SideFile side{.originalLength = file.read<std::uint64_t>(0x10, "original length"),
                  .identity = file.read<std::uint32_t>(0x24, "identity")};
    if (const auto length = file.read<std::uint64_t>(0x18, "length"); length != 0) {
        side.settled = {length, file.read<std::uint32_t>(0x20, "checksum")};
    }
    const ByteReader levels =
        file.table(sideHeaderSize, file.read<std::uint32_t>(0x28, "count"), sideLevelSize, "levels");
    for (std::int64_t offset = 0; offset < levels.size(); offset += sideLevelSize) {
        side.levels[levels.read<std::uint32_t>(offset, "header sector")] = {
            readExtents(levels, offset + 8), levels.read<std::uint32_t>(offset + 4, "checksum")};
    }
    const ByteReader sectors = file.table(sideHeaderSize + levels.size(),
                                          file.read<std::uint32_t>(0x2C, "count"), sideSectorSize, "sectors");
    for (std::int64_t offset = 0; offset < sectors.size(); offset += sideSectorSize) {
        const ByteView content = sectors.view(offset + 4, sectorSize, "content");
        side.sectors[sectors.read<std::uint32_t>(offset, "sector")].assign(content.begin(), content.end());
    }
    return side;
}

Bytes writeSideFile(const SideFile& side) {
    const SideFile::Settled settled = side.settled.value_or(SideFile::Settled());
    Bytes bytes;
    append(bytes, asBytes(sideFileMagic));
    append<std::uint32_t>(bytes, sideFileVersion);
    append<std::uint64_t>(bytes, side.originalLength);
    append<std::uint64_t>(bytes, settled.length);
    append<std::uint32_t>(bytes, settled.checksum);
    append<std::uint32_t>(bytes, side.identity);
    append<std::uint32_t>(bytes, side.levels.size());
    append<std::uint32_t>(bytes, side.sectors.size());
    for (const auto& [headerSector, level] : side.levels) {
        append<std::uint32_t>(bytes, headerSector);
        append<std::uint32_t>(bytes, level.checksum);
        append(bytes, writeExtents(level.extents));
    }
    for (const auto& [sector, content] : side.sectors) {
        append<std::uint32_t>(bytes, sector);
        append(bytes, content);
    }
    append<std::uint32_t>(bytes, checksum(bytes));
    return bytes;
}

} // namespace trestle::ratchet
