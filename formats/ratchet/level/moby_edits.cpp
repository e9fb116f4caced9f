#include "formats/ratchet/level/moby_edits.h"

#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/tables/handles.h"

#include <set>

namespace trestle::ratchet {
namespace {

Vector3 storedPositionOf(const MobyInstance& moby, const MobyLayout& layout) {
    return {moby.get<float>(layout.position), moby.get<float>(layout.position + 4),
            moby.get<float>(layout.position + 8)};
}

void requireMobysRenumberable(const LevelState& state) {
    const OpenedLevel& level = state.opened();
    const OpenedGameplay& shown = level.shownGameplay();
    if (!shown.mobysTakeEdits || !shown.objects.pvars || shown.mobyLists.placesAreFixed ||
        !level.missions().problems.empty()) {
        fail("a damaged section refers to the mobys by index, so none can be added or deleted; the problem "
             "list says which");
    }
}

/// Above all others if it can be, since saved games may hold bits of mobys that a level no longer has.
std::int32_t unusedMobyUid(const LevelState& state) {
    const std::int32_t end = state.opened().game == Game::Rac1 ? gameMobyUidEnd : sequelMobyUidEnd;
    std::vector<bool> used(end);
    std::int32_t next = 0;
    const auto take = [&](std::int32_t uid) {
        if (uid >= 0 && uid < end) {
            used[uid] = true;
            next = std::max(next, uid + 1);
        }
    };
    std::ranges::for_each(state.opened().missions().uids, take);
    const std::size_t field = mobyLayout(state.opened().game).uid;
    for (std::size_t row = 0; row < state.mobys().rowCount(); ++row) {
        if (row < state.mobys().openedCount() || state.mobys().exists(row)) {
            take(state.mobys()[row].get<std::int32_t>(field));
        }
    }
    next = next < end ? next : static_cast<std::int32_t>(std::ranges::find(used, false) - used.begin());
    if (next == end) {
        fail("the game has room for {} moby uids, and all are in use", end);
    }
    return next;
}

bool isMobyUidTaken(const LevelState& state, std::int32_t uid, std::size_t own) {
    for (std::size_t row = 0; row < state.mobys().rowCount(); ++row) {
        if (row != own && state.mobys().exists(row) && nameOfMoby(state, row).uid == uid) {
            return true;
        }
    }
    return false;
}

/// What a record needs before it can stand beside the one that it was copied from.
void makeMobyNew(const LevelState& state, MobyInstance& moby, bool isFromHere) {
    const MobyLayout& layout = mobyLayout(state.opened().game);
    moby.set<std::int32_t>(0, static_cast<std::int32_t>(layout.size));
    moby.set<std::int32_t>(layout.alwaysVisible(), 1);
    if (state.opened().game == Game::Rac1) {
        moby.set<std::int32_t>(layout.mapSlot(), -1);
    }
    if (!isFromHere || moby.get<std::uint32_t>(layout.group()) >= mobyGroupCount(state)) {
        moby.set<std::int32_t>(layout.group(), -1);
    }
}

void warnOfMoby(const LevelState& state, std::size_t row, const std::set<std::int32_t>& openedClasses,
                std::vector<Problem>& problems) {
    const MobyLayout& layout = mobyLayout(state.opened().game);
    const MobyInstance& moby = state.mobys()[row];
    const MobyInstance* opened = state.mobys().asOpened(row);
    const auto warn = [&](const char* rule, std::string message) {
        problems.push_back({Problem::Severity::Warning, rowHandle(mobyKind, row), rule, std::move(message)});
    };
    if (moby.get<std::int32_t>(layout.rooted()) != 0 && !keepsMobyPose(state, row) &&
        (opened == nullptr || storedPositionOf(*opened, layout) != storedPositionOf(moby, layout))) {
        warn("moby-rooted", "It is rooted, so the game will put it back on the ground below it; clear "
                            "`rooted` to keep its height");
    }
    const std::int32_t classNumber = moby.get<std::int32_t>(layout.classNumber);
    if (opened == nullptr && moby.get<std::int32_t>(layout.pvar()) < 0 &&
        !openedClasses.contains(classNumber)) {
        warn("moby-no-pvar",
             fmt::format(
                 "The level had no moby of class {} to copy, so it has no pvar, and the game will crash if "
                 "the class needs one",
                 classNumber));
    }
}

void warnOfLostLinks(const LevelState& state, Handle owner, std::int32_t pvarRow,
                     std::vector<Problem>& problems) {
    const Pvar* pvar = findPvar(state, pvarRow);
    for (std::size_t place = 0; pvar != nullptr && place < pvar->links.size(); ++place) {
        if (const Pvar::Link& link = pvar->links[place]; link.row >= 0 && !state.mobys().exists(link.row)) {
            problems.push_back(
                {Problem::Severity::Warning, owner, "link-lost",
                 fmt::format("Its link at {} named the deleted moby with uid {}, and now names none",
                             link.offset, nameOfMoby(state, link.row).uid)});
        }
    }
}

/// The sequels keep a sphere around each group of paths and volumes, which Trestle does not refit.
void warnOfAreas(const LevelState& state, std::vector<Problem>& problems) {
    for (const Section section : {Section::Paths, Section::Cuboids, Section::Spheres, Section::Cylinders}) {
        const RecordTable<Bytes>& table = state.lists()[section];
        for (std::size_t row = 0; state.opened().shownGameplay().hasAreas && row < table.openedCount();
             ++row) {
            if (table[row] != *table.asOpened(row)) {
                problems.push_back({Problem::Severity::Warning, rowHandle(kindOfList(section), row),
                                    "area-stale",
                                    "If one of the level's areas has it, that area keeps its old bounds"});
            }
        }
    }
}

} // namespace

bool hasMobyClass(const LevelState& state, std::int32_t number) {
    return state.opened().core.mobyEntries.contains(number);
}

std::size_t mobyGroupCount(const LevelState& state) {
    const std::optional<Groups>& groups = state.opened().shownGameplay().mobyLists.groups;
    return groups ? groups->members.size() : 0;
}

PackedMoby packedMobyOf(const LevelState& state, std::size_t row) {
    const Game game = state.opened().game;
    const MobyInstance& moby = state.mobys()[row];
    return {game, levelMarkOf(state), nameOfMoby(state, row), moby,
            packedPvarOf(state, moby.get<std::int32_t>(mobyLayout(game).pvar()))};
}

PackedMoby newMoby(const LevelState& state, std::int32_t classNumber, const Vector3& position) {
    const MobyLayout& layout = mobyLayout(state.opened().game);
    requireUsablePosition(position);
    std::optional<std::size_t> donor;
    std::pair best(true, std::numeric_limits<float>::infinity());
    // A deleted one serves as well.
    for (std::size_t row = 0; row < state.mobys().rowCount(); ++row) {
        const std::pair rank(nameOfMoby(state, row).classNumber != classNumber,
                             (storedPositionOf(state.mobys()[row], layout) - position).squaredNorm());
        if (!donor || rank < best) {
            donor = row;
            best = rank;
        }
    }
    if (!donor) {
        fail("the level has no moby whose record a new one could start from");
    }
    PackedMoby packed = packedMobyOf(state, *donor);
    MobyInstance& moby = packed.record;
    if (best.first) {
        packed.pvar.reset();
        moby.set<std::int32_t>(layout.classNumber, classNumber);
        moby.set<float>(layout.scale, 1);
        moby.set<std::int32_t>(layout.rooted(), 0);
    }
    moby.set<std::int32_t>(layout.group(), -1);
    for (int axis = 0; axis < 3; ++axis) {
        moby.set<float>(layout.position + 4 * axis, position[axis]);
        moby.set<float>(layout.angles + 4 * axis, 0);
    }
    return packed;
}

std::size_t insertMoby(LevelState& state, MobyCopies& copies, const PackedMoby& packed,
                       std::optional<std::size_t> row) {
    if (packed.game != state.opened().game) {
        fail("it is from another game, whose code and classes differ");
    }
    const MobyLayout& layout = mobyLayout(packed.game);
    MobyTable& mobys = state.mobys();
    const bool isNew = !row || *row >= mobys.rowCount();
    MobyInstance moby = packed.record;
    const std::int32_t classNumber = moby.get<std::int32_t>(layout.classNumber);
    const auto isOfClass = [&](const MobyInstance& other) {
        return other.get<std::int32_t>(layout.classNumber) == classNumber;
    };
    if (!hasMobyClass(state, classNumber) &&
        std::ranges::none_of(state.opened().shownGameplay().mobys, isOfClass)) {
        fail("this level has no moby class {}, and a class's code cannot be copied", classNumber);
    }
    if (isNew || !mobys.exists(*row)) {
        requireMobysRenumberable(state);
    }
    if (isNew) {
        makeMobyNew(state, moby, packed.levelMark == levelMarkOf(state));
    }
    if (!row ||
        (*row >= mobys.openedCount() && isMobyUidTaken(state, moby.get<std::int32_t>(layout.uid), *row))) {
        moby.set<std::int32_t>(layout.uid, unusedMobyUid(state));
    }
    // The same moby again starts the next set of copies.
    if (copies.rows.contains(packed.name)) {
        copies = {};
    }
    const std::int32_t present = isNew ? -1 : mobys[*row].get<std::int32_t>(layout.pvar());
    moby.set<std::int32_t>(layout.pvar(),
                           packed.pvar ? insertPvar(state, copies, *packed.pvar, present) : present);
    const std::size_t own = isNew ? mobys.add(moby) : *row;
    mobys.put(own, moby);
    linkToCopy(state, copies, packed.name, static_cast<std::int32_t>(own));
    return own;
}

void removeMoby(LevelState& state, std::size_t row) {
    requireMobysRenumberable(state);
    state.mobys().remove(row);
}

bool keepsMobyPose(const LevelState& state, std::size_t row) {
    const MobyLayout& layout = mobyLayout(state.opened().game);
    const MobyInstance* opened = state.mobys().asOpened(row);
    const auto isSame = [&](std::size_t offset, std::size_t words) {
        return std::equal(&opened->words[offset / 4], &opened->words[offset / 4 + words],
                          &state.mobys()[row].words[offset / 4]);
    };
    return opened != nullptr && isSame(layout.classNumber, 2) && isSame(layout.position, 6);
}

std::vector<Problem> warningsOfObjectEdits(const LevelState& state) {
    const MobyLayout& layout = mobyLayout(state.opened().game);
    std::set<std::int32_t> openedClasses;
    for (const MobyInstance& moby : state.opened().shownGameplay().mobys) {
        openedClasses.insert(moby.get<std::int32_t>(layout.classNumber));
    }
    std::vector<Problem> problems;
    for (const std::uint32_t row : state.mobys().existingRows()) {
        warnOfMoby(state, row, openedClasses, problems);
        warnOfLostLinks(state, rowHandle(mobyKind, row), state.mobys()[row].get<std::int32_t>(layout.pvar()),
                        problems);
    }
    for (const Section section : {Section::Cameras, Section::Sounds}) {
        for (const std::uint32_t row : state.lists()[section].existingRows()) {
            warnOfLostLinks(
                state, rowHandle(kindOfList(section), row),
                loadUnchecked<std::int32_t>(&state.lists()[section][row][pvarFieldOf(section).value_or(0)]),
                problems);
        }
    }
    warnOfAreas(state, problems);
    return problems;
}

} // namespace trestle::ratchet
