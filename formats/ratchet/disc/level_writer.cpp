#include "formats/ratchet/disc/level_writer.h"

#include "core/sources/disc_sectors.h"
#include "core/sources/iso9660.h"

namespace trestle::ratchet {

void putLevel(File& disc, const DiscLevel& level, const LevelParts& parts, const Extents& target) {
    for (std::size_t part = 0; part < parts.size(); ++part) {
        writeChangedSectors(disc, target[part].start, parts[part].view);
    }
    disc.flush();
    if (const std::int64_t end = spanOf(target).end(); end > iso9660::readVolumeSectors(disc)) {
        iso9660::writeVolumeSectors(disc, end);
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
