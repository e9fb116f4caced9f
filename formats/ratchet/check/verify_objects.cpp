#include "formats/ratchet/check/verify_objects.h"

#include "formats/ratchet/codec/place_grids.h"
#include "formats/ratchet/level/write_objects.h"
#include "formats/ratchet/scenery/scenery.h"

namespace trestle::ratchet {
namespace {

/// With none of the stored layout, as after an edit that changes the section's size.
void verifyObjectList(const StoredList& list, Section section, Game game, Verification& result) {
    if (section == Section::Settings) {
        return;
    }
    const Bytes written = writeObjectList(list.records, {}, {}, section, game);
    if (!list.records.empty() &&
        readObjectList({written, sectionName(section)}, section, game).records != list.records) {
        result.disagreements.push_back(
            fmt::format("the {} read back differently after re-encoding", sectionName(section)));
    }
}

/// Where the game's own grid leaves a light out of a cell, or has it in one more, that is only a note.
void verifyLightCells(const OpenedGameplay& copy, Game game, Verification& result) {
    const auto lights = copy.objects.lists.find(Section::PointLights);
    if (lights == copy.objects.lists.end() || lights->second.records.empty() || !copy.damagedGrids.empty()) {
        return;
    }
    const Section section = game == Game::Rac1 ? Section::LightGrid : Section::PointLights;
    const std::optional<ByteReader> stored = readSection(copy.fileOf(section), section, game);
    if (!stored || (game == Game::Rac1
                        ? readPlaceGrid(*stored, section).cells != gridOfLights(lights->second.records).cells
                        : !sameBytes(stored->view(listHeaderSize, lightMasksSize, "masks"),
                                     writeLightMasks(lights->second.records)))) {
        result.notes.emplace_back("The cells of the point lights differ from those that Trestle would write");
    }
}

} // namespace

void verifyObjects(const LevelState& state, Verification& result) {
    const OpenedLevel& level = state.opened();
    std::size_t triangles = 0;
    for (const auto& [number, model] : level.scenery().mobyClasses) {
        triangles += model ? model->lods.front().triangleCount() : 0;
    }
    std::size_t textures = 0;
    for (const auto& [table, all] : level.textures()) {
        textures += all.size() - std::ranges::count(all, nullptr);
    }
    const OpenedObjects& objects = level.shownGameplay().objects;
    std::size_t records = 0;
    for (const auto& [section, list] : objects.lists) {
        records += list.records.size();
        verifyObjectList(list, section, level.game, result);
    }
    verifyLightCells(level.shownGameplay(), level.game, result);
    const LevelState unedited = state.unedited();
    for (const OpenedGameplay& copy : level.gameplay) {
        Bytes art = copy.bytes;
        Bytes apart(copy.fileOf(Section::Mobys).begin(), copy.fileOf(Section::Mobys).end());
        writeObjects(apart, art, copy, unedited);
        if (art != copy.bytes || !sameBytes(apart, copy.fileOf(Section::Mobys))) {
            result.disagreements.emplace_back("the pvars or their tables differ after re-encoding");
        }
    }
    result.totals.insert(result.totals.end(),
                         {{"moby_classes", level.core.mobyEntries.size()},
                          {"moby_triangles", triangles},
                          {"pvars", objects.pvars ? objects.pvars->pvars.size() : 0},
                          {"moby_links", objects.pvars ? objects.pvars->links.size() : 0},
                          {"objects", records},
                          {"mission_mobys", level.missions().uids.size()},
                          {"textures", textures}});
}

} // namespace trestle::ratchet
