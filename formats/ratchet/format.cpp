#include "formats/ratchet/format.h"

#include "core/base/text.h"
#include "core/document/source_format.h"
#include "core/io/backup.h"
#include "core/io/save_steps.h"
#include "formats/ratchet/check/verify_disc.h"
#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/collision/side_files.h"
#include "formats/ratchet/disc/level_backup.h"
#include "formats/ratchet/document/disc_origin.h"
#include "formats/ratchet/document/level_document.h"
#include "formats/ratchet/level/backup_size.h"
#include "formats/ratchet/level/level_names.h"

#include <list>

namespace trestle::ratchet {
namespace {

Bytes readWhole(const File& file, std::uint64_t limit, std::string_view what) {
    if (file.size() > limit) {
        fail("{} of {} bytes exceeds the limit of {}", withArticle(what), file.size(), limit);
    }
    return file.read(0, file.size(), what);
}

std::unique_ptr<Document> openDiscLevel(const File& disc, int number, Progress& progress) {
    const DiscContents contents = readDiscContents(disc);
    const DiscLevel* place = contents.withNumber(number);
    if (place == nullptr) {
        fail("the disc has no level {}", number);
    }
    const LevelParts stored = readLevelParts(disc, place->extents);
    const LevelFile file = place->game == Game::Rac1 ? LevelFile{.number = number, .parts = stored}
                                                     : readLevelFile(stored.front(), place->headerCopy);
    OpenedLevel level = openLevel(file, progress);
    level.ownershipFile = findDiscSideFile(disc.path(), file.number, stored);
    level.sizeInBackup = backupSizeReader(disc.path(), file);
    if (const std::string stale = staleRecordOf(disc, *place); !stale.empty()) {
        level.problems.push_back({.rule = "disc-entry-stale",
                                  .message = stale + ". Save the level again (`repack`) to correct that"});
    }
    for (const Error& damage : contents.damage) {
        level.problems.push_back(
            {.severity = Problem::Severity::Warning,
             .rule = "disc-entry-damaged",
             .message = fmt::format("Another level of the disc cannot be found: {}", damage.what())});
    }
    return std::make_unique<LevelDocument>(std::move(level), discOrigin(disc, *place, file));
}

std::unique_ptr<Document> openLevelFile(const Source& source, const Path& name, Progress& progress) {
    const File file = source.open(name);
    const Game game =
        gameOfLevelHeader(loadUnchecked<std::int32_t>(file.read(0, 4, "header").data())).value_or(Game::Rac1);
    const LevelFile stored =
        readLevelFile(share(readWhole(file, levelFileLimit(game) + sectorSize, "level file")));
    OpenedLevel level = openLevel(stored, progress);
    level.ownershipFile = findSideFile(source, name, std::nullopt);
    if (source.isOnDisk()) {
        level.sizeInBackup = backupSizeReader(file.path(), stored);
    }
    auto origin = levelFileOrigin(source.saverOf(source.resolve(name)), stored, level.ownershipFile.bytes);
    return std::make_unique<LevelDocument>(std::move(level), std::move(origin));
}

void restoreDiscAndSideFiles(const Path& image) {
    const std::vector<int> levels = levelsInBackup(image);
    std::list<PendingSideFile> pending;
    const auto keepPending = [&] { std::ranges::for_each(pending, &PendingSideFile::keep); };
    try {
        restoreDisc(image, [&](int level, const LevelParts& parts) {
            pending.emplace_back(image, level, parts, backedUpDiscSideFile(image, level));
        });
    } catch (const Error& error) {
        if (error.reason() == Error::Reason::SaveUnfinished) {
            keepPending();
        }
        throw;
    }
    keepPending();
    try {
        for (const int level : levels) {
            restoreDiscSideFile(image, level);
        }
    } catch (const Error& error) {
        throw unfinishedSave(image, "the original is restored, but a side file could not be updated", error);
    }
}

/// Only an edited level has a side file, so this is whether one is left after a restore.
bool keepsSideFile(const Path& path) {
    if (const File file(path); identify(file) == FileType::Disc) {
        const std::vector<int> restored = levelsInBackup(path);
        return std::ranges::any_of(readDiscContents(file).levels, [&](const DiscLevel& level) {
            return std::ranges::count(restored, level.number) > 0
                       ? backedUpDiscSideFile(path, level.number).has_value()
                       : findSideFile(path, level.number).bytes.has_value();
        });
    }
    if (!Backup::exists(resolved(path))) {
        return false;
    }
    const Path side = ownershipPath(resolved(path), std::nullopt);
    const std::vector<Backup::Entry> entries = Backup(resolved(path)).entries();
    const auto listed = std::ranges::find(entries, side, &Backup::Entry::path);
    return listed != entries.end() ? listed->copy.has_value() : fileExists(side);
}

/// Closes the file again, since Windows replaces none that is open.
bool isRatchetDisc(const Path& path) {
    return identify(File(path)) == FileType::Disc;
}

class RatchetFormat final : public SourceFormat {
public:
    bool accepts(const Source& source, const Path& name) const override {
        return identify(source.open(name)) != FileType::Foreign;
    }

    std::optional<Container> container(const File& file) const override {
        if (identify(file) != FileType::Disc) {
            return std::nullopt;
        }
        const DiscContents contents = readDiscContents(file);
        if (contents.levels.empty() && !contents.damage.empty()) {
            throw Error(contents.damage.front());
        }
        const Release release = releaseOfDisc(file, contents.game());
        Container disc{.format = release.code + "-disc", .title = release.title + " disc"};
        for (const DiscLevel& level : contents.levels) {
            if (contents.withNumber(level.number) == &level) {
                disc.levels.push_back({level.number, levelName(disc.format, level.game, level.number)});
            }
        }
        return disc;
    }

    std::unique_ptr<Document> openFrom(const Source& source, const Path& name, std::optional<int> level,
                                       Progress& progress) const override {
        const File file = source.open(name);
        if (level && !source.isOnDisk()) {
            fail("a disc image cannot be opened inside another file; copy it to a folder first");
        }
        if (level) {
            return openDiscLevel(file, *level, progress);
        }
        if (identify(file) == FileType::MobyClass) {
            return std::make_unique<LevelDocument>(
                openLooseMobyClass(readWhole(file, maxCoreBytes, "moby class")),
                looseMobyClassOrigin(source.saverOf(source.resolve(name))));
        }
        if (identify(file) == FileType::TieClass) {
            OpenedLevel loose = openLooseClass(readWhole(file, maxClassBytes, "tie class"));
            auto origin = looseClassOrigin(source.saverOf(source.resolve(name)), loose.game);
            return std::make_unique<LevelDocument>(std::move(loose), std::move(origin));
        }
        return openLevelFile(source, name, progress);
    }

    Verification verify(const File& file, std::optional<int> level, Progress& progress) const override {
        return !level && identify(file) == FileType::Disc ? verifyDisc(*this, file, progress)
                                                          : Format::verify(file, level, progress);
    }

    bool canRestore(const Path& path) const override {
        return isRatchetDisc(path) ? canRestoreDisc(path) : Format::canRestore(path);
    }

    OriginalFile original(const Path& path) const override {
        return isRatchetDisc(path) ? originalDisc(path) : Format::original(path);
    }

    Path backupPath(const Path& path) const override {
        return isRatchetDisc(path) ? discBackupPath(path) : Format::backupPath(path);
    }

    bool backupHasEdits(const Path& path) const override { return keepsSideFile(path); }

    void restore(const Path& path) const override {
        isRatchetDisc(path) ? restoreDiscAndSideFiles(path) : Format::restore(path);
    }
};

} // namespace

const Format& format() {
    static const RatchetFormat instance;
    return instance;
}

} // namespace trestle::ratchet
