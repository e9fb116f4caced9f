#include "formats/ratchet/level/write_gameplay.h"

#include "formats/ratchet/level/edited_records.h"
#include "formats/ratchet/level/tie_occlusion.h"
#include "formats/ratchet/level/write_objects.h"

namespace trestle::ratchet {
namespace {

std::vector<TieInstance> editedTies(const OpenedGameplay& copy, const LevelState& state) {
    std::vector<TieInstance> ties = editedInstances(copy.ties, state.ties());
    giveSeparateKeys(ties, state);
    return ties;
}

OcclusionMappings editedMappings(OcclusionMappings mappings, const std::vector<TieInstance>& ownTies,
                                 const std::vector<TieInstance>& ties, const LevelState& state) {
    mappings.ties = editedTieRecords(mappings.ties, ownTies, ties, state);
    mappings.mobys = editedMobyRecords(std::move(mappings.mobys), state);
    return mappings;
}

/// Entries that nothing used before are of unknown purpose, and stay.
std::vector<std::int32_t> editedClassList(const std::vector<std::int32_t>& list,
                                          std::vector<std::int32_t> before,
                                          std::vector<std::int32_t> edited) {
    if (edited == before) {
        return list;
    }
    before.insert(before.end(), edited.begin(), edited.end());
    std::ranges::sort(before);
    std::ranges::copy_if(list, std::back_inserter(edited),
                         [&](std::int32_t number) { return !std::ranges::binary_search(before, number); });
    return edited;
}

/// A copy joins no group.
template <typename Instance>
Groups renumbered(const Groups& groups, const PlacementTable<Instance>& table) {
    const auto order = table.order();
    Groups result;
    for (const std::vector<std::uint16_t>& rows : groups.members) {
        std::vector<std::uint16_t>& places = result.members.emplace_back();
        for (const std::uint16_t row : rows) {
            if (table.exists(row)) {
                places.push_back(static_cast<std::uint16_t>(order->places[row]));
            }
        }
    }
    return result;
}

class GameplayWriter {
public:
    GameplayWriter(const OpenedGameplay& copy, const LevelState& state)
        : copy_(copy), state_(state), game_(state.opened().game), bytes_(copy.bytes) {}

    Bytes write() && {
        const std::vector<TieInstance> ties = editedTies(copy_, state_);
        writeTieSections(ties);
        if (copy_.shrubsTakeEdits) {
            const std::vector<ShrubInstance> shrubs =
                writeRecords(Section::Shrubs, copy_.shrubs, state_.shrubs(), shrubSize);
            writeLists(copy_.shrubLists, {Section::ShrubClassList, Section::ShrubGroups}, copy_.shrubs,
                       shrubs, state_.shrubs());
        }
        if (game_ != Game::Rac4) {
            writeObjects(bytes_, bytes_, copy_, state_);
        }
        if (copy_.mappings) {
            put(Section::OcclusionMappings, copy_.mappings->storedSize(),
                writeOcclusionMappings(editedMappings(*copy_.mappings, copy_.ties, ties, state_)));
        }
        return std::move(bytes_);
    }

private:
    ByteView old(Section section) const {
        const std::optional<ByteReader> stored = readSection(copy_.bytes, section, game_);
        return stored ? stored->bytes() : ByteView();
    }

    void put(Section section, std::size_t oldSize, ByteView content) {
        replaceSection(bytes_, section, oldSize, content, game_);
    }

    void writeTieSections(const std::vector<TieInstance>& ties) {
        if (ties != copy_.ties) {
            put(Section::Ties, listHeaderSize + tieInstanceSize(game_) * copy_.ties.size(),
                writeTies(ties, old(Section::Ties), game_));
        }
        writeLists(copy_.tieLists, {Section::TieClassList, Section::TieGroups}, copy_.ties, ties,
                   state_.ties());
        if (copy_.colorsSize &&
            !std::ranges::equal(ties, copy_.ties, {}, &TieInstance::colors, &TieInstance::colors)) {
            put(Section::TieColors, *copy_.colorsSize, writeTieColors(ties));
        }
    }

    template <typename Instance>
    std::vector<Instance> writeRecords(Section section, const std::vector<Instance>& own,
                                       const PlacementTable<Instance>& table, std::size_t size) {
        std::vector<Instance> edited = editedInstances(own, table);
        if (edited != own) {
            put(section, listHeaderSize + size * own.size(), writeWordRecords(edited, size, old(section)));
        }
        return edited;
    }

    /// `sections` are the class list and the groups.
    template <typename Instance>
    void writeLists(const PlacementLists& lists, std::pair<Section, Section> sections,
                    const std::vector<Instance>& own, const std::vector<Instance>& edited,
                    const PlacementTable<Instance>& table) {
        if (lists.classes) {
            put(sections.first, 4 + 4 * lists.classes->size(),
                writeClassList(editedClassList(*lists.classes, classesInUse(own), classesInUse(edited))));
        }
        if (lists.groups) {
            if (const Groups groups = renumbered(*lists.groups, table);
                groups.members != lists.groups->members) {
                put(sections.second, lists.groups->storedSize, writeGroups(groups, old(sections.second)));
            }
        }
    }

    const OpenedGameplay& copy_;
    const LevelState& state_;
    Game game_;
    Bytes bytes_;
};

} // namespace

Bytes writeGameplay(const OpenedGameplay& copy, const LevelState& state) {
    return GameplayWriter(copy, state).write();
}

Bytes writeOcclusionRange(ByteView range, const OcclusionMappings& mappings, const LevelState& state) {
    const OpenedGameplay& shown = state.opened().shownGameplay();
    Bytes bytes =
        writeOcclusionMappings(editedMappings(mappings, shown.ties, editedTies(shown, state), state));
    bytes.resize(std::max(bytes.size(), mappings.storedSize()));
    append(bytes, range.subspan(std::min(bytes.size(), range.size())));
    return bytes;
}

} // namespace trestle::ratchet
