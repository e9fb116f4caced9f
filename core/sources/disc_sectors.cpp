#include "core/sources/disc_sectors.h"

namespace trestle {

std::vector<SectorRun> changedSectors(const File& disc, std::int64_t firstSector, ByteView bytes) {
    constexpr std::int64_t sectorsPerRead = 128;
    const std::int64_t count = discSectorsFor(bytes.size());
    const std::int64_t onDisc = std::clamp<std::int64_t>(
        static_cast<std::int64_t>(disc.size() / discSectorSize) - firstSector, 0, count);
    std::vector<SectorRun> runs;
    Bytes block;
    for (std::int64_t sector = 0; sector < count; ++sector) {
        if (sector < onDisc && sector % sectorsPerRead == 0) {
            block.resize(std::min(sectorsPerRead, onDisc - sector) * discSectorSize);
            disc.readInto((firstSector + sector) * discSectorSize, block, "level");
        }
        if (sector < onDisc &&
            sameBytes(ByteView(block).subspan(sector % sectorsPerRead * discSectorSize, discSectorSize),
                      bytes.subspan(sector * discSectorSize, discSectorSize))) {
            continue;
        }
        if (runs.empty() || runs.back().end() != firstSector + sector) {
            runs.push_back({firstSector + sector, 0});
        }
        ++runs.back().size;
    }
    return runs;
}

void writeChangedSectors(File& disc, std::int64_t firstSector, ByteView bytes) {
    for (const SectorRun& run : changedSectors(disc, firstSector, bytes)) {
        const ByteView content =
            bytes.subspan((run.start - firstSector) * discSectorSize, run.size * discSectorSize);
        disc.write(run.start * discSectorSize, content);
        if (!disc.holds(run.start * discSectorSize, content)) {
            throw Error("level", run.start * discSectorSize, "does not read back as it was written");
        }
    }
}

} // namespace trestle
