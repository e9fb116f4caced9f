#include "formats/ratchet/format.h"

#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/disc/way_back.h"
#include "formats/ratchet/document/disc_origin.h"
#include "formats/ratchet/document/level_document.h"
#include "formats/ratchet/identify.h"
#include "formats/ratchet/level/level_names.h"

namespace trestle::ratchet {
namespace {

Bytes readWhole(const File& file, std::uint64_t limit, std::string_view what) {
    if (file.size() > limit) {
        fail("a {} of {} bytes is past the limit of {}", what, file.size(), limit);
    }
    return file.read(0, file.size(), what);
}

std::unique_ptr<Document> openDiscLevel(const File& disc, int number, Progress& progress) {
    const DiscContents contents = readDiscContents(disc);
    const DiscLevel* place = contents.withNumber(number);
    if (place == nullptr) {
        fail("the disc has no level {}", number);
    }
    OpenedLevel level = openLevel(number, readLevelParts(disc, place->extents), progress);
    for (const Error& damage : contents.damage) {
        level.problems.push_back(
            {.severity = Problem::Severity::Warning,
             .rule = "disc-entry-damaged",
             .message = fmt::format("Another level of the disc cannot be found: {}", damage.what())});
    }
    const auto origin = discOrigin(disc.path(), *place, level.parts);
    return std::make_unique<LevelDocument>(std::move(level), origin);
}

class RatchetFormat final : public Format {
public:
    bool recognises(const File& file) const override { return identify(file) != FileType::Foreign; }

    std::optional<Container> container(const File& file) const override {
        if (identify(file) != FileType::Disc) {
            return std::nullopt;
        }
        const DiscContents contents = readDiscContents(file);
        if (contents.levels.empty() && !contents.damage.empty()) {
            throw Error(contents.damage.front());
        }
        Container disc{.format = "rac1-disc", .title = "Ratchet & Clank disc"};
        for (const DiscLevel& level : contents.levels) {
            if (contents.withNumber(level.number) == &level) {
                disc.levels.push_back({level.number, levelName(level.number)});
            }
        }
        return disc;
    }

    std::unique_ptr<Document> open(const File& file, std::optional<int> level,
                                   Progress& progress) const override {
        if (level) {
            return openDiscLevel(file, *level, progress);
        }
        if (identify(file) == FileType::TieClass) {
            return std::make_unique<LevelDocument>(
                openLooseClass(readWhole(file, maxClassBytes, "tie class")), looseClassOrigin(file.path()));
        }
        const LevelFile stored =
            readLevelFile(share(readWhole(file, maxLevelBytes + sectorSize, "level file")));
        return std::make_unique<LevelDocument>(openLevel(stored.number, stored.parts, progress),
                                               levelFileOrigin(file.path(), stored));
    }

    bool canRestore(const Path& path) const override {
        return identify(File(path)) == FileType::Disc ? canRestoreDisc(path) : Format::canRestore(path);
    }

    void restore(const Path& path) const override {
        if (identify(File(path)) == FileType::Disc) {
            restoreDisc(path);
        } else {
            Format::restore(path);
        }
    }
};

} // namespace

const Format& format() {
    static const RatchetFormat instance;
    return instance;
}

} // namespace trestle::ratchet
