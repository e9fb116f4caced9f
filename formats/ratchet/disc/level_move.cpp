#include "formats/ratchet/disc/level_move.h"

#include "formats/ratchet/codec/iso9660.h"

namespace trestle::ratchet {
namespace {

void writeDifferingSectors(File& disc, std::int64_t firstSector, ByteView bytes) {
    for (const Range& run : differingSectors(disc, firstSector, bytes)) {
        const ByteView content = bytes.subspan((run.start - firstSector) * sectorSize, run.size * sectorSize);
        disc.write(run.start * sectorSize, content);
        if (!disc.holds(run.start * sectorSize, content)) {
            throw Error("level", run.start * sectorSize, "does not read back as it was written");
        }
    }
}

} // namespace

std::vector<Range> differingSectors(const File& disc, std::int64_t firstSector, ByteView bytes) {
    constexpr std::int64_t sectorsPerRead = 128;
    const std::int64_t count = sectorsFor(bytes.size());
    const std::int64_t onDisc =
        std::clamp<std::int64_t>(static_cast<std::int64_t>(disc.size() / sectorSize) - firstSector, 0, count);
    std::vector<Range> runs;
    Bytes block;
    for (std::int64_t sector = 0; sector < count; ++sector) {
        if (sector < onDisc && sector % sectorsPerRead == 0) {
            block.resize(std::min(sectorsPerRead, onDisc - sector) * sectorSize);
            disc.readInto((firstSector + sector) * sectorSize, block, "level");
        }
        if (sector < onDisc &&
            sameBytes(ByteView(block).subspan(sector % sectorsPerRead * sectorSize, sectorSize),
                      bytes.subspan(sector * sectorSize, sectorSize))) {
            continue;
        }
        if (runs.empty() || runs.back().end() != firstSector + sector) {
            runs.push_back({firstSector + sector, 0});
        }
        ++runs.back().size;
    }
    return runs;
}

void putLevel(File& disc, const DiscLevel& level, const LevelParts& parts, const Extents& target) {
    for (std::size_t part = 0; part < parts.size(); ++part) {
        writeDifferingSectors(disc, target[part].start, parts[part].view);
    }
    disc.flush();
    if (const std::int64_t end = spanOf(target).end(); end > readVolumeSectors(disc)) {
        writeVolumeSectors(disc, end);
    }
    writeLevelExtents(disc, level, target);
    disc.flush();
}

void moveLevel(File& disc, const DiscLevel& level, const LevelParts& parts, const Extents& present,
               const Extents& target) {
    if (present == target && holdsLevelParts(disc, target, parts)) {
        return;
    }
    if (overlap(present, target)) {
        const std::int64_t end = std::max(sectorsFor(disc.size()), spanOf(target).end());
        putLevel(disc, level, parts, packedExtents(parts, end, target));
    }
    putLevel(disc, level, parts, target);
}

} // namespace trestle::ratchet
