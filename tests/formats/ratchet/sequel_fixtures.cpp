#include "tests/formats/ratchet/sequel_fixtures.h"

#include "core/sources/iso9660.h"
#include "formats/ratchet/codec/wad.h"

namespace trestle::ratchet {

const OpenedGameplay& gameplayOf(const Snapshot& level) {
    return stateOf(*level).opened().shownGameplay();
}

void appendAsRange(Bytes& file, std::size_t field, ByteView content) {
    writeRange(file, field, {sectorsFor(file.size()), sectorsFor(content.size())});
    append(file, content);
    padTo(file, sectorSize);
}

Bytes withGameplay(ByteView file, ByteView gameplay) {
    const LevelFile level = readLevelFile(share({file.begin(), file.end()}));
    const ByteView mappings =
        readSection(gameplay, Section::OcclusionMappings, level.game).value_or(ByteReader({}, "")).bytes();
    LevelParts parts = level.parts;
    parts[ntscPart] = shareAsPart(compressWad(gameplay));
    parts[occlusionPart] = shareAsPart({mappings.begin(), mappings.end()});
    return writeLevelFile(level, parts, level.chunks);
}

Bytes sampleDiscWithFolder() {
    Bytes image = test::contentOf(sample("rac2_disc.iso"));
    const iso9660::Record lastInRoot = iso9660::readRootRecords(File(sample("rac2_disc.iso"))).back();
    const auto putRecord = [&](std::size_t offset, std::string_view name, std::int64_t sector,
                               std::int64_t length) {
        image[offset] = static_cast<std::uint8_t>(roundUp(33 + name.size(), 2));
        storeBytes(image, offset + 2, iso9660::writePlace(sector, length));
        image[offset + 32] = static_cast<std::uint8_t>(name.size());
        storeBytes(image, offset + 33, asBytes(name));
    };
    putRecord(lastInRoot.offset + image[lastInRoot.offset], "G", sampleFolderSector, sectorSize);
    putRecord(sampleFolderSector * sectorSize, "LEVEL0.WAD;1", 1028, 68 * sectorSize);
    store<std::uint32_t>(image, 0x809C + 10, sectorSize);
    return image;
}

} // namespace trestle::ratchet
