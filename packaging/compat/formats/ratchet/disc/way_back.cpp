#include "formats/ratchet/disc/way_back.h"

#include "formats/ratchet/disc/level_backup.h"

namespace trestle::ratchet {
namespace {

SideFile toSideFile(const DiscBackup& backup) {
    SideFile side{
        .originalLength = backup.originalLength, .identity = backup.identity, .sectors = backup.sectors};
    if (backup.settled) {
        side.settled = {backup.settled->length, backup.settled->checksum};
    }
    for (const auto& [headerSector, level] : backup.levels) {
        side.levels[headerSector] = {keptExtents(level), level.checksum};
    }
    return side;
}

DiscBackup toDiscBackup(const SideFile& side) {
    DiscBackup backup{
        .originalLength = side.originalLength, .identity = side.identity, .sectors = side.sectors};
    if (side.settled) {
        backup.settled = {side.settled->length, side.settled->checksum};
    }
    for (const auto& [headerSector, level] : side.levels) {
        backup.levels[headerSector] = keptLevel(level.extents, level.checksum);
    }
    return backup;
}

} // namespace

// These also serve side_file.h. The header's other functions are in formats/ratchet/disc/level_backup.cpp.

SideFile readSideFile(ByteView bytes) {
    return toSideFile(readDiscBackup(bytes));
}

Bytes writeSideFile(const SideFile& side) {
    return writeDiscBackup(toDiscBackup(side));
}

Path sideFilePath(const Path& image) {
    return discBackupPath(image);
}

SideFile sideFileFor(const File& disc, const DiscLevel& level) {
    return toSideFile(backupForLevel(disc, level));
}

void keepReplacedSectors(SideFile& side, const File& disc, const DiscLevel& level, const LevelParts& parts,
                         const Extents& target) {
    DiscBackup backup = toDiscBackup(side);
    backUpLevel(backup, disc, level, parts, target);
    side = toSideFile(backup);
}

void settleSideFile(SideFile& side, const File& disc) {
    DiscBackup backup = toDiscBackup(side);
    settleDiscBackup(backup, disc);
    side = toSideFile(backup);
}

void trimImage(File& disc, const SideFile& side) {
    trimImage(disc, toDiscBackup(side));
}

} // namespace trestle::ratchet
