#include "formats/ratchet/level/open_gameplay.h"

#include "formats/ratchet/codec/gameplay.h"
#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/codec/wad.h"
#include "formats/ratchet/level/damage.h"

namespace trestle::ratchet {
namespace {

void addWarning(OpenedLevel& level, const char* rule, std::string message) {
    level.problems.push_back(
        {.severity = Problem::Severity::Warning, .rule = rule, .message = std::move(message)});
}

void readLesserSections(OpenedGameplay& copy, std::vector<Problem>& problems) {
    constexpr std::int64_t shrubSize = 0x70;
    constexpr std::int64_t mobySize = 0x78;
    const auto read = [&](Section section, const std::function<void(const ByteReader&)>& take) {
        attempt(problems, "section-damaged", fmt::format("a section of the {}", partNames[copy.part]), [&] {
            if (const auto reader = readSection(copy.bytes, section)) {
                take(*reader);
            }
        });
    };
    read(Section::TieClassList, [&](const ByteReader& section) { copy.classList = readClassList(section); });
    read(Section::OcclusionMappings,
         [&](const ByteReader& section) { copy.mappings = readOcclusionMappings(section); });
    read(Section::Lights, [&](const ByteReader& section) { copy.lights = readLightSets(section); });
    read(Section::Shrubs, [&](const ByteReader& section) {
        copy.shrubCount = readList(section, shrubSize).size() / shrubSize;
    });
    read(Section::Mobys,
         [&](const ByteReader& section) { copy.mobyCount = readList(section, mobySize).size() / mobySize; });
}

void checkCopy(OpenedLevel& level, const OpenedGameplay& copy) {
    if (copy.mappings && !recordsLineUp(copy.mappings->ties, copy.ties)) {
        addWarning(
            level, "mappings-disagree",
            fmt::format(
                "The {} occlusion records of the {} do not line up with its {} ties, so the game looks "
                "each tie up by its key",
                copy.mappings->ties.size(), partNames[copy.part], copy.ties.size()));
    }
}

void openCopy(OpenedLevel& level, std::size_t part) {
    OpenedGameplay copy{.part = part};
    const bool readable =
        attempt(level.problems, "gameplay-damaged", fmt::format("the {}", partNames[part]), [&] {
            copy.bytes = decompressWad({level.parts[part].view, "stream"}, maxGameplayBytes);
            if (const auto section = readSection(copy.bytes, Section::Ties)) {
                copy.ties = readTies(*section);
            }
        });
    if (!readable) {
        return;
    }
    if (!level.gameplay.empty() && copy.ties != level.gameplay.front().ties) {
        const auto classOf = &TieInstance::classNumber;
        if (!std::ranges::equal(copy.ties, level.gameplay.front().ties, {}, classOf, classOf)) {
            addWarning(
                level, "copies-differ",
                "The PAL gameplay has other ties than the NTSC one, which is shown; it takes no edits");
            return;
        }
        addWarning(
            level, "copies-differ",
            "Some ties of the PAL gameplay differ from the NTSC ones, which are shown; an edit goes to both");
    }
    readLesserSections(copy, level.problems);
    checkCopy(level, copy);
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
    const bool takesEdits = same || (!shown.ties.empty() && recordsLineUp(mappings.ties, shown.ties));
    if (takesEdits) {
        level.rangeMappings = mappings;
    }
    if (!same && shown.mappings) {
        addWarning(level, "mappings-disagree",
                   fmt::format("The occlusion range differs from the gameplay's mappings{}",
                               takesEdits ? "" : "; it takes no edits"));
    }
}

} // namespace

void openGameplay(OpenedLevel& level) {
    for (const std::size_t part : {ntscPart, palPart}) {
        if (!level.parts[part].view.empty()) {
            openCopy(level, part);
        } else {
            addWarning(level, "gameplay-missing", fmt::format("The level has no {}", partNames[part]));
        }
    }
    if (!level.parts[occlusionPart].view.empty()) {
        openOcclusionRange(level);
    }
    const OpenedGameplay& shown = level.shownGameplay();
    level.tieRecords = recordsOfTies(shown.mappings.value_or(OcclusionMappings()).ties, shown.ties);
}

} // namespace trestle::ratchet
