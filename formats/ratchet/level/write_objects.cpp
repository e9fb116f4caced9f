#include "formats/ratchet/level/write_objects.h"

#include "formats/ratchet/codec/place_grids.h"
#include "formats/ratchet/level/edited_records.h"
#include "formats/ratchet/level/moby_edits.h"

#include <set>
#include <utility>

namespace trestle::ratchet {
namespace {

class ObjectWriter {
public:
    ObjectWriter(Bytes& apart, const OpenedGameplay& copy, const LevelState& state)
        : bytes_(apart), copy_(copy), state_(state), game_(state.opened().game), layout_(mobyLayout(game_)) {
        for (const auto& [section, list] : copy.objects.lists) {
            lists_[section] = editedInstances(list.records, state.lists()[section]);
        }
        if (copy.mobysTakeEdits) {
            mobys_ = editedInstances(copy.mobys, state.mobys());
        }
    }

    void write(Bytes& art) {
        if (copy_.objects.pvars) {
            writeEditedPvars(*copy_.objects.pvars);
        }
        if (copy_.mobysTakeEdits && mobys_ != copy_.mobys) {
            replaceSection(bytes_, Section::Mobys, listHeaderSize + layout_.size * copy_.mobys.size(),
                           writeWordRecords(mobys_, layout_.size, old(Section::Mobys)), game_);
            writeMobyClassList();
            writeMobyGroups();
        }
        for (const auto& [section, records] : lists_) {
            if (const StoredList& opened = copy_.objects.lists.at(section); records != opened.records) {
                replaceSection(isApartFromArt(section) ? bytes_ : art, section, opened.size,
                               writeObjectList(records, opened, old(section), section, game_), game_);
            }
        }
        writeLightGrid();
        writeCameraGrid();
    }

private:
    ByteView old(Section section) const {
        const std::optional<ByteReader> stored = readSection(copy_.fileOf(section), section, game_);
        return stored ? stored->bytes() : ByteView();
    }

    /// Gives each owner of a pvar the index that `change` returns for its present one.
    void forPvarFields(const std::function<std::int32_t(std::int32_t)>& change) {
        for (MobyInstance& moby : mobys_) {
            moby.set<std::int32_t>(layout_.pvar(), change(moby.get<std::int32_t>(layout_.pvar())));
        }
        for (const Section section : {Section::Cameras, Section::Sounds}) {
            const std::size_t field = pvarFieldOf(section).value_or(0);
            for (Bytes& record : lists_.at(section)) {
                store<std::int32_t>(record, field, change(loadUnchecked<std::int32_t>(&record[field])));
            }
        }
    }

    /// A pvar keeps its index. One that has lost its owner stays as a gap, unless it is among the last.
    void writeEditedPvars(const StoredPvars& stored) {
        const RecordTable<Pvar>& table = state_.lists().pvars;
        PvarsToWrite edited{.released = std::vector<bool>(stored.pvars.size())};
        const auto release = [&](std::int32_t row, bool released) {
            if (row >= 0 && std::cmp_less(row, stored.pvars.size())) {
                edited.released[row] = released;
                edited.keptCount = std::max<std::size_t>(edited.keptCount, released ? 0 : row + 1);
            }
            return row;
        };
        for (const MobyInstance& moby : copy_.mobys) {
            release(moby.get<std::int32_t>(layout_.pvar()), true);
        }
        forPvarFields([&](std::int32_t row) { return release(row, false); });
        for (std::size_t row = 0; row < edited.keptCount; ++row) {
            const Bytes saved =
                edited.released[row] ? table.asOpened(row)->bytes : savedBytesOf(state_, table[row]);
            edited.pvars.push_back(
                {withEditedFields(stored.pvars[row].bytes, table.asOpened(row)->bytes, saved)});
        }
        forPvarFields([&](std::int32_t row) {
            if (row < 0 || std::cmp_less(row, stored.pvars.size())) {
                return row;
            }
            edited.pvars.emplace_back(table[row]).bytes = savedBytesOf(state_, table[row]);
            return static_cast<std::int32_t>(edited.pvars.size() - 1);
        });
        writePvars(bytes_, game_, stored, edited);
    }

    /// A class whose last moby goes may stay listed.
    void writeMobyClassList() {
        if (!copy_.mobyLists.classes) {
            return;
        }
        std::vector<std::int32_t> numbers = *copy_.mobyLists.classes;
        const std::size_t oldSize = 4 + 4 * numbers.size();
        for (std::size_t row = copy_.mobys.size(); row < state_.mobys().rowCount(); ++row) {
            if (const std::int32_t number = nameOfMoby(state_, row).classNumber;
                state_.mobys().exists(row) && std::ranges::count(numbers, number) == 0) {
                numbers.push_back(number);
            }
        }
        replaceSection(bytes_, Section::MobyClassList, oldSize, writeClassList(numbers), game_);
    }

    void writeMobyGroups() {
        if (!copy_.mobyLists.groups) {
            return;
        }
        const Groups& opened = *copy_.mobyLists.groups;
        const MobyTable& table = state_.mobys();
        const auto order = table.order();
        const auto groupOf = [&](const MobyInstance& moby) {
            return moby.get<std::uint32_t>(layout_.group());
        };
        const auto hasJoined = [&](std::size_t row) {
            return table.asOpened(row) == nullptr || groupOf(*table.asOpened(row)) != groupOf(table[row]);
        };
        Groups groups;
        for (const std::vector<std::uint16_t>& rows : opened.members) {
            std::vector<std::uint16_t>& places = groups.members.emplace_back();
            for (const std::uint16_t row : rows) {
                if (table.exists(row) && !hasJoined(row)) {
                    places.push_back(order->places[row]);
                }
            }
        }
        for (const std::uint32_t row : order->rows) {
            if (hasJoined(row) && groupOf(table[row]) < groups.members.size()) {
                groups.members[groupOf(table[row])].push_back(order->places[row]);
            }
        }
        if (groups.members != opened.members) {
            replaceSection(bytes_, Section::MobyGroups, opened.storedSize,
                           writeGroups(groups, old(Section::MobyGroups)), game_);
        }
    }

    /// Not set if it is absent or damaged.
    std::optional<PlaceGrid> storedGrid(Section section) const {
        const bool exists = std::ranges::count(copy_.damagedGrids, section) == 0 && !old(section).empty();
        return exists ? std::optional(readPlaceGrid({old(section), sectionName(section)}, section))
                      : std::nullopt;
    }

    void writeLightGrid() {
        const auto lights = lists_.find(Section::PointLights);
        if (game_ != Game::Rac1 || lights == lists_.end() ||
            lights->second == copy_.objects.lists.at(lights->first).records ||
            std::ranges::count(copy_.damagedGrids, Section::LightGrid) > 0) {
            return;
        }
        replaceSection(
            bytes_, Section::LightGrid, storedGrid(Section::LightGrid).value_or(PlaceGrid()).storedSize,
            writePlaceGrid(gridOfLights(lights->second), old(Section::LightGrid), Section::LightGrid), game_);
    }

    void writeCameraGrid() {
        std::optional<PlaceGrid> grid;
        bool changes = false;
        for (const Section section : {Section::Cuboids, Section::Spheres, Section::Cylinders}) {
            const auto list = copy_.objects.lists.find(section);
            for (std::size_t number = 0;
                 list != copy_.objects.lists.end() && number < list->second.records.size(); ++number) {
                const Bytes& record = lists_.at(section)[number];
                if (record != list->second.records[number] &&
                    (grid || (grid = storedGrid(Section::CameraGrid)))) {
                    changes = moveInCameraGrid(*grid, section, number,
                                               matrixOfVolume(record, 0).usableTransform()) ||
                              changes;
                }
            }
        }
        if (grid && changes) {
            replaceSection(bytes_, Section::CameraGrid, grid->storedSize,
                           writePlaceGrid(*grid, old(Section::CameraGrid), Section::CameraGrid), game_);
        }
    }

    Bytes& bytes_;
    const OpenedGameplay& copy_;
    const LevelState& state_;
    Game game_;
    const MobyLayout& layout_;
    std::vector<MobyInstance> mobys_;
    std::map<Section, std::vector<Bytes>> lists_;
};

} // namespace

void writeObjects(Bytes& apart, Bytes& art, const OpenedGameplay& copy, const LevelState& state) {
    ObjectWriter(apart, copy, state).write(art);
}

std::vector<OcclusionRecord> editedMobyRecords(std::vector<OcclusionRecord> records,
                                               const LevelState& state) {
    std::set<std::int32_t> moved;
    std::set<std::int32_t> deleted;
    std::set<std::int32_t> present;
    for (std::size_t row = 0; row < state.mobys().openedCount(); ++row) {
        const std::int32_t uid = nameOfMoby(state, row).uid;
        (state.mobys().exists(row) ? present : deleted).insert(uid);
        if (state.mobys().exists(row) && !keepsMobyPose(state, row)) {
            moved.insert(uid);
        }
    }
    std::erase_if(records, [&](const OcclusionRecord& record) {
        return deleted.contains(record.key) && !present.contains(record.key);
    });
    for (OcclusionRecord& record : records) {
        record.bit = moved.contains(record.key) ? alwaysVisibleBit : record.bit;
    }
    return records;
}

} // namespace trestle::ratchet
