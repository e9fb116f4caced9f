#pragma once

#include "core/io/file.h"

namespace trestle {

constexpr std::int64_t discSectorSize = 0x800;

constexpr std::int64_t discSectorsFor(std::uint64_t bytes) {
    return static_cast<std::int64_t>(roundUp(bytes, discSectorSize) / discSectorSize);
}

struct SectorRun {
    std::int64_t start = 0;
    std::int64_t size = 0;

    std::int64_t end() const { return start + size; }
};

/// Where the disc differs from `bytes` at `firstSector`, or has ended. `bytes` are whole sectors.
std::vector<SectorRun> changedSectors(const File& disc, std::int64_t firstSector, ByteView bytes);
/// Writes only those, and reads them back.
void writeChangedSectors(File& disc, std::int64_t firstSector, ByteView bytes);

} // namespace trestle
