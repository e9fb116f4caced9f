#include "formats/ratchet/level/backup_size.h"

#include "core/io/original_files.h"
#include "core/sources/iso9660.h"
#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/disc/level_backup.h"
#include "formats/ratchet/level/memory_use.h"
#include "formats/ratchet/level/open_gameplay.h"

namespace trestle::ratchet {
namespace {

std::optional<LevelFile> backupOfDiscLevel(const File& disc, int number) {
    const DiscContents contents = readDiscContents(disc);
    const DiscLevel* level = contents.withNumber(number);
    const std::optional<LevelParts> parts =
        level != nullptr ? originalLevelParts(disc, *level) : std::nullopt;
    if (!parts) {
        return std::nullopt;
    }
    return level->game == Game::Rac1 ? LevelFile{.number = number, .parts = *parts}
                                     : readLevelFile(parts->front());
}

std::optional<LevelFile> backupOfLevelFile(const Path& path, Game game) {
    if (!hasOriginalFiles(path)) {
        return std::nullopt;
    }
    return readLevelFile(share(readFile(originalOf(path), levelFileLimit(game) + sectorSize)));
}

/// The index states the core's size, which saves decompressing it.
std::optional<ResidentSize> statedSizeOf(const LevelFile& file) {
    OpenedLevel level{.game = file.game,
                      .parts = file.parts,
                      .core = {.game = file.game, .levelData = file.parts[dataPart]}};
    openGameplay(level);
    ResidentSize size = openedSizeOf(level);
    size.coreBytes = readCoreSizes(level.core.index()).decompressed;
    const bool usable = !level.gameplay.empty() && size.coreBytes > 0 && size.coreBytes <= maxCoreBytes;
    return usable ? std::optional(size) : std::nullopt;
}

} // namespace

std::function<std::optional<ResidentSize>()> backupSizeReader(const Path& path, const LevelFile& opened) {
    return [source = resolved(path), game = opened.game,
            number = opened.number]() -> std::optional<ResidentSize> {
        try {
            const File file(source);
            const std::optional<LevelFile> kept =
                iso9660::isImage(file) ? backupOfDiscLevel(file, number) : backupOfLevelFile(source, game);
            return kept && kept->game == game && kept->number == number ? statedSizeOf(*kept) : std::nullopt;
        } catch (const Error&) {
            // The budget then says that it has no backup to go by, and Restore says what is wrong with it.
            return std::nullopt;
        }
    };
}

} // namespace trestle::ratchet
