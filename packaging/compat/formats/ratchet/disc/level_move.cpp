#include "formats/ratchet/disc/level_move.h"

#include "core/sources/disc_sectors.h"

namespace trestle::ratchet {

// The header's other functions are in formats/ratchet/disc/level_writer.cpp.

std::vector<Range> differingSectors(const File& disc, std::int64_t firstSector, ByteView bytes) {
    std::vector<Range> ranges;
    for (const SectorRun& run : changedSectors(disc, firstSector, bytes)) {
        ranges.push_back({run.start, run.size});
    }
    return ranges;
}

} // namespace trestle::ratchet
