#include "formats/ratchet/level/open_gameplay.h"

#include "formats/ratchet/codec/level_data.h"
#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/codec/wad.h"
#include "formats/ratchet/level/damage.h"
#include "formats/ratchet/level/open_objects.h"

namespace trestle::ratchet {
namespace {

void addWarning(OpenedLevel& level, const char* rule, std::string message) {
    level.problems.push_back(
        {.severity = Problem::Severity::Warning, .rule = rule, .message = std::move(message)});
}

const char* nameOfCopy(const OpenedLevel& level, std::size_t part) {
    return level.game != Game::Rac1 && level.parts[palPart].view.empty() ? "gameplay" : partNames[part];
}

/// Reads the sections of one copy that the level can do without.
class SectionOpener {
public:
    SectionOpener(OpenedLevel& level, OpenedGameplay& copy)
        : level_(level), copy_(copy),
          what_(fmt::format("a section of the {}", nameOfCopy(level, copy.part))) {}

    void open() {
        read(Section::OcclusionMappings,
             [&](const ByteReader& section) { copy_.mappings = readOcclusionMappings(section); });
        copy_.shrubsTakeEdits = read(Section::Shrubs, [&](const ByteReader& section) {
            copy_.shrubs = readWordRecords<ShrubInstance>(section, shrubSize);
        });
        copy_.mobysTakeEdits = read(Section::Mobys, [&](const ByteReader& section) {
            copy_.mobys = readWordRecords<MobyInstance>(section, mobyLayout(level_.game).size);
        });
        readLists(copy_.tieLists, Section::TieClassList, Section::TieGroups, copy_.ties.size());
        readLists(copy_.shrubLists, Section::ShrubClassList, Section::ShrubGroups, copy_.shrubs.size());
        if (!read(Section::TieColors, [&](const ByteReader& section) {
                copy_.colorsSize = readTieColors(section, copy_.ties);
            })) {
            copy_.tieLists.placesAreFixed = true;
        }
        readLists(copy_.mobyLists, Section::MobyClassList, Section::MobyGroups,
                  copy_.mobysTakeEdits ? copy_.mobys.size() : SIZE_MAX);
        openObjects(level_, copy_, what_);
    }

private:
    /// False if it is damaged.
    bool read(Section section, const std::function<void(const ByteReader&)>& take) {
        return attempt(level_.problems, "section-damaged", what_, [&] {
            if (const auto reader = readSection(copy_.fileOf(section), section, level_.game)) {
                take(*reader);
            }
        });
    }

    void readLists(PlacementLists& lists, Section classes, Section groups, std::size_t count) {
        read(classes, [&](const ByteReader& section) { lists.classes = readClassList(section); });
        lists.placesAreFixed =
            !read(groups, [&](const ByteReader& section) { lists.groups = readGroups(section, count); });
    }

    OpenedLevel& level_;
    OpenedGameplay& copy_;
    std::string what_;
};

Bytes readDeadlockedBlock(const OpenedLevel& level, DataBlock block) {
    const ByteReader stored =
        readDataBlock({level.parts[dataPart].view, partNames[dataPart]}, block, level.game);
    return opensWithWad(stored.bytes()) ? decompressWad(stored, maxGameplayBytes)
                                        : Bytes(stored.bytes().begin(), stored.bytes().end());
}

/// False if the second copy is so unlike the first that it takes no edits at all.
bool compareCopies(OpenedLevel& level, OpenedGameplay& copy, const OpenedGameplay& shown) {
    const auto sameClass = [](const auto& first, const auto& second) {
        return runOf(first) == runOf(second);
    };
    if (!std::ranges::equal(copy.ties, shown.ties, sameClass)) {
        addWarning(level, "copies-differ",
                   "The PAL gameplay has different ties from the NTSC one, which is shown; edits are not "
                   "applied to it");
        return false;
    }
    if (copy.ties != shown.ties) {
        addWarning(level, "copies-differ",
                   "Some ties of the PAL gameplay differ from the NTSC ones, which are shown; edits are "
                   "applied to both");
    }
    const auto requireAlike = [&](bool& takesEdits, bool alike, const char* what) {
        if (takesEdits && !alike) {
            takesEdits = false;
            addWarning(level, "copies-differ",
                       fmt::format("The PAL gameplay has different {} from the NTSC one, which is shown; "
                                   "edits are not applied to them",
                                   what));
        }
    };
    const auto uidOf = [&](const MobyInstance& moby) {
        return moby.get<std::int32_t>(mobyLayout(level.game).uid);
    };
    requireAlike(copy.shrubsTakeEdits, std::ranges::equal(copy.shrubs, shown.shrubs, sameClass), "shrubs");
    requireAlike(copy.mobysTakeEdits, std::ranges::equal(copy.mobys, shown.mobys, {}, uidOf, uidOf), "mobys");
    for (const char* what : dropUnlikeObjects(copy, shown)) {
        bool takesEdits = true;
        requireAlike(takesEdits, false, what);
    }
    return true;
}

void openCopy(OpenedLevel& level, std::size_t part) {
    OpenedGameplay copy{.part = part};
    const bool readable =
        attempt(level.problems, "gameplay-damaged", fmt::format("the {}", nameOfCopy(level, part)), [&] {
            if (level.game == Game::Rac4) {
                copy.bytes = readDeadlockedBlock(level, DataBlock::Art);
                copy.apart = readDeadlockedBlock(level, DataBlock::Gameplay);
            } else {
                copy.bytes = decompressWad({level.parts[part].view, "stream"}, maxGameplayBytes);
            }
            if (const auto section = readSection(copy.bytes, Section::Ties, level.game)) {
                copy.ties = readTies(*section, level.game);
            }
        });
    if (!readable) {
        return;
    }
    SectionOpener(level, copy).open();
    if (!level.gameplay.empty() && !compareCopies(level, copy, level.gameplay.front())) {
        return;
    }
    if (level.game == Game::Rac1 && copy.mappings && !recordsLineUp(copy.mappings->ties, copy.ties)) {
        addWarning(level, "mappings-disagree",
                   fmt::format("The {} occlusion records of the {} do not line up with its {} ties, so the "
                               "game looks each tie up by its key",
                               copy.mappings->ties.size(), nameOfCopy(level, part), copy.ties.size()));
    }
    level.gameplay.push_back(std::move(copy));
}

void openOcclusionRange(OpenedLevel& level) {
    OcclusionMappings mappings;
    if (!attempt(level.problems, "mappings-damaged", "the occlusion range", [&] {
            mappings = readOcclusionMappings({level.parts[occlusionPart].view, "mappings"});
        })) {
        return;
    }
    const OpenedGameplay& shown = level.shownGameplay();
    const bool same = shown.mappings == mappings;
    // Anything else may be no copy of the mappings at all, and is not to be written over.
    const bool sameKeys = level.game != Game::Rac1 && shown.mappings && !mappings.ties.empty() &&
                          std::ranges::equal(mappings.ties, shown.mappings->ties, {}, &OcclusionRecord::key,
                                             &OcclusionRecord::key);
    const bool takesEdits =
        same || sameKeys || (!shown.ties.empty() && recordsLineUp(mappings.ties, shown.ties));
    if (takesEdits) {
        level.rangeMappings = mappings;
    }
    if (!same && shown.mappings) {
        addWarning(level, "mappings-disagree",
                   fmt::format("The occlusion range differs from the gameplay's mappings{}",
                               takesEdits ? "" : "; edits are not applied to it"));
    }
}

} // namespace

void openGameplay(OpenedLevel& level) {
    for (const std::size_t part : {ntscPart, palPart}) {
        if (!level.parts[part].view.empty() || (level.game == Game::Rac4 && part == ntscPart)) {
            openCopy(level, part);
        } else if (level.game == Game::Rac1 || part == ntscPart) {
            addWarning(level, "gameplay-missing",
                       fmt::format("The level has no {}", nameOfCopy(level, part)));
        }
    }
    if (!level.parts[occlusionPart].view.empty()) {
        openOcclusionRange(level);
    }
    const OpenedGameplay& shown = level.shownGameplay();
    level.tieRecords =
        recordsOfTies(shown.mappings.value_or(OcclusionMappings()).ties, shown.ties, level.game);
}

} // namespace trestle::ratchet
