#include "formats/ratchet/check/level_problems.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "formats/ratchet/check/stored_problems.h"
#include "formats/ratchet/codec/derived_fields.h"
#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/collision/collision_check.h"
#include "formats/ratchet/import/class_edits.h"
#include "formats/ratchet/level/collision_fit.h"
#include "formats/ratchet/level/memory_use.h"
#include "formats/ratchet/level/moby_edits.h"
#include "formats/ratchet/level/write_level.h"
#include "formats/ratchet/scenery/level_scene.h"
#include "formats/ratchet/scenery/moby_nodes.h"
#include "formats/ratchet/scenery/object_nodes.h"
#include "formats/ratchet/scenery/scenery.h"
#include "formats/ratchet/scenery/scenery_edits.h"
#include "formats/ratchet/tables/handles.h"

#include <set>
#include <unordered_map>
#include <utility>

namespace trestle::ratchet {
namespace {

using Problems = std::vector<Problem>;

/// What the game requires of ties and shrubs alike. Takes them in the order of their table.
class PlacementChecker {
public:
    PlacementChecker(const LevelState& state, Problems& problems)
        : classesKnown_(state.opened().core.bytes || !state.opened().core.classes.empty()),
          problems_(problems) {}

    void check(Handle object, std::int32_t classNumber, bool hasClass, const StoredMatrix& matrix) {
        if (classesKnown_ && !hasClass) {
            problems_.push_back({.object = object,
                                 .rule = "class-unknown",
                                 .message = fmt::format("Its class, {}, is not in the level", classNumber)});
        }
        if (!matrix.isUsable()) {
            problems_.push_back(
                {.object = object,
                 .rule = badMatrixRule,
                 .message =
                     "Its matrix has a zero scale, or contains a value that is too large or not finite",
                 .fix = "Reset the invalid part of the matrix"});
        }
        if (running_ != classNumber && !seen_.insert(classNumber).second) {
            problems_.push_back(
                {.object = object,
                 .rule = splitRunRule,
                 .message = fmt::format(
                     "It starts another run of class {}, and the game draws only the last run", classNumber),
                 .fix = object.kind == tieKind ? "Group the ties by class" : "Group the shrubs by class"});
        }
        running_ = classNumber;
    }

private:
    bool classesKnown_;
    Problems& problems_;
    std::set<std::int32_t> seen_;
    std::optional<std::int32_t> running_;
};

void checkEachTie(const LevelState& state, const PlacementOrder& order, Problems& problems) {
    PlacementChecker checker(state, problems);
    for (const std::uint32_t row : order.rows) {
        const TieInstance& tie = state.ties()[row];
        checker.check(tieHandle(row), tie.classNumber, state.findClass(tie.classNumber) != nullptr,
                      tie.matrix);
        if (const std::int32_t bit = state.occlusionBitOf(row);
            (bit < 0 || bit > alwaysVisibleBit) && !isAlwaysVisible(bit, state.opened().game)) {
            problems.push_back({.object = tieHandle(row),
                                .rule = "occlusion-bit",
                                .message = fmt::format("Its occlusion bit, {}, is outside the mask", bit)});
        }
        const TieClass* decoded = state.decodedClass(tie.classNumber);
        if (decoded != nullptr && !tie.colors.empty() &&
            tie.colors.size() < decoded->sequelSlots.size() + 2) {
            problems.push_back({Problem::Severity::Warning, tieHandle(row), "colors-missing",
                                fmt::format("It has fewer colours than the {} light slots of its class",
                                            decoded->sequelSlots.size())});
        }
    }
}

void checkEachShrub(const LevelState& state, Problems& problems) {
    PlacementChecker checker(state, problems);
    const auto order = state.shrubs().order();
    for (const std::uint32_t row : order->rows) {
        const ShrubInstance& shrub = state.shrubs()[row];
        checker.check(rowHandle(shrubKind, row), runOf(shrub), hasShrubClass(state, runOf(shrub)),
                      shrub.matrix());
    }
}

void checkPlayerStart(const LevelState& state, Problems& problems) {
    std::size_t before = 0;
    std::vector<std::size_t> starts;
    for (std::size_t row = 0; row < state.mobys().rowCount(); ++row) {
        if (nameOfMoby(state, row).classNumber == playerMobyClass) {
            before += row < state.mobys().openedCount() ? 1 : 0;
            starts.insert(starts.end(), state.mobys().exists(row) ? 1 : 0, row);
        }
    }
    if (starts.empty() ? before > 0 : starts.size() > std::max<std::size_t>(before, 1)) {
        problems.push_back(
            {Problem::Severity::Warning, starts.empty() ? Handle() : rowHandle(mobyKind, starts.back()),
             "player-start",
             starts.empty()
                 ? "The player's moby has been deleted, so the level has no start"
                 : "It is a further moby of the player's class; to change the start, move the level's own"});
    }
}

/// Only of edits, since what retail levels have in these fields is not known.
void checkEditedSettings(const LevelState& state, Problems& problems) {
    const RecordTable<Bytes>& table = state.lists()[Section::Settings];
    if (table.count() == 0 || table[0] == *table.asOpened(0)) {
        return;
    }
    const auto warn = [&](std::string message) {
        problems.push_back({Problem::Severity::Warning, rowHandle(kindOfList(Section::Settings), 0),
                            "settings-invalid", std::move(message)});
    };
    for (const auto& [offset, section] :
         {std::pair(0x10, Section::Paths), {0x14, Section::Cuboids}, {0x18, Section::Cuboids}}) {
        const std::size_t field = shipFieldOf(state.opened().game) + offset;
        if (const auto number = loadUnchecked<std::int32_t>(&table[0][field]);
            number != loadUnchecked<std::int32_t>(&(*table.asOpened(0))[field]) &&
            std::cmp_greater_equal(number, state.lists()[section].count())) {
            warn(fmt::format("The ship names number {} of the {}, and the level has {}", number,
                             sectionName(section), state.lists()[section].count()));
        }
    }
    if (loadUnchecked<float>(&table[0][0x18]) > loadUnchecked<float>(&table[0][0x1C])) {
        warn("The fog's near distance is beyond its far one");
    }
}

void checkEachMoby(const LevelState& state, Problems& problems) {
    for (const std::uint32_t row : state.mobys().existingRows()) {
        const std::int32_t number = nameOfMoby(state, row).classNumber;
        if (!state.opened().core.mobyEntries.empty() && !hasMobyClass(state, number)) {
            problems.push_back({Problem::Severity::Warning, rowHandle(mobyKind, row), "moby-class-unknown",
                                fmt::format("Its class, {}, is not in the level's core", number)});
        }
    }
    checkPlayerStart(state, problems);
    checkEditedSettings(state, problems);
    std::ranges::move(warningsOfObjectEdits(state), std::back_inserter(problems));
}

/// A level's own backdrop lies outside by design, so the ties that still have their own bit share one
/// warning.
void checkVisibilityGrid(const LevelState& state, const PlacementOrder& order, Problems& problems) {
    const std::shared_ptr<const VisibilityGrid>& grid = state.opened().scenery().visibility;
    if (!grid || grid->cells.empty()) {
        return;
    }
    std::vector<Handle> backdrop;
    for (const std::uint32_t row : order.rows) {
        const TieInstance& tie = state.ties()[row];
        const Sphere sphere = sphereOfTie(state, tie.classNumber, tie.matrix.usableTransform());
        if (!tie.matrix.isUsable() || grid->bounds.exteriorDistance(sphere.centre) <= sphere.radius) {
            continue;
        }
        if (state.occlusionBitOf(row) == alwaysVisibleBit) {
            problems.push_back(
                {Problem::Severity::Warning, tieHandle(row), "outside-visibility-grid",
                 "It is outside the visibility grid, which covers where the camera is meant to go"});
        } else {
            backdrop.push_back(tieHandle(row));
        }
    }
    if (!backdrop.empty()) {
        problems.push_back(
            {Problem::Severity::Warning, backdrop.front(), "outside-visibility-grid",
             fmt::format("It is outside the visibility grid, along with {} that had never been moved",
                         counted(backdrop.size() - 1, "more tie"))});
    }
}

void checkIdentifiers(const LevelState& state, const PlacementOrder& order, Problems& problems) {
    std::unordered_map<std::int32_t, std::size_t> placeOfUid;
    std::unordered_map<std::int32_t, std::size_t> placeOfKey;
    for (std::size_t place = 0; place < order.rows.size(); ++place) {
        const auto requireFirst = [&](auto& places, std::int32_t value, const char* rule, const char* name) {
            if (const auto [first, isNew] = places.try_emplace(value, place); !isNew) {
                problems.push_back({.severity = Problem::Severity::Warning,
                                    .object = tieHandle(order.rows[place]),
                                    .rule = rule,
                                    .message = fmt::format("Its {}, {}, is also used by tie/{}", name, value,
                                                           first->second)});
            }
        };
        const TieInstance& tie = state.ties()[order.rows[place]];
        requireFirst(placeOfUid, tie.uid, "uid-repeated", "uid");
        if (state.opened().game == Game::Rac1 || comparedKey(tie.occlusionKey) < sequelOcclusionKeyEnd) {
            requireFirst(placeOfKey, comparedKey(tie.occlusionKey), "occlusion-key-repeated",
                         "occlusion index");
        }
    }
}

/// Retail puts the LODs that a class lacks out of sight, in any order.
bool areInOrder(ClassDistances distances) {
    for (float& distance : distances) {
        distance = std::min<float>(distance, gameMaxDrawDistance);
    }
    return std::ranges::is_sorted(distances);
}

void checkClasses(const LevelState& state, Problems& problems) {
    const std::vector<std::int32_t>& numbers = state.classes().order();
    const Game game = state.opened().game;
    parallelFor(numbers.size(),
                [&](std::size_t place) { meshProblems(*state.findClass(numbers[place]), game); });
    for (const std::int32_t number : numbers) {
        std::ranges::copy(meshProblems(*state.findClass(number), game), std::back_inserter(problems));
        if (game == Game::Rac1 && (number < 0 || number >= gameClassNumberEnd)) {
            problems.push_back({.object = classHandle(number),
                                .rule = "class-number",
                                .message = fmt::format("The game has room only for class numbers below {}",
                                                       gameClassNumberEnd)});
        }
        const TieClass* decoded = state.decodedClass(number);
        if (decoded != nullptr && game == Game::Rac1 &&
            isOutdatedClass(state.classes().blobOf(*state.findClass(number)), *decoded)) {
            problems.push_back({.object = classHandle(number),
                                .rule = outdatedClassRule,
                                .message = "Trestle 0.1 wrote it with wrong step tables and corners, so the "
                                           "game may cull or clip it wrongly",
                                .fix = takesClasses(state.opened()) ? "Rewrite the class" : ""});
        }
        if (decoded != nullptr && !areInOrder(state.classes().distancesOf(number))) {
            problems.push_back(
                {.severity = Problem::Severity::Warning,
                 .object = classHandle(number),
                 .rule = "distances-order",
                 .message = fmt::format("Its near, mid and far distances ({}) are out of order",
                                        fmt::join(state.classes().distancesOf(number), ", "))});
        }
    }
}

void checkTotals(const LevelState& state, Problems& problems) {
    const auto limit = [&](std::size_t count, std::size_t most, const char* rule, const char* name) {
        if (count > most) {
            problems.push_back({.rule = rule,
                                .message = fmt::format("The level has {} {}, and the game has room for {}",
                                                       count, name, most)});
        }
    };
    // The sequels' loaders have not been read.
    if (state.opened().game == Game::Rac1) {
        limit(state.ties().count(), gameMaxTies, "too-many-ties", "ties");
        limit(state.classes().order().size(), gameMaxTieClasses, "too-many-classes", "tie classes");
    }
}

void checkChunkCollision(const CollisionState& collision, Problems& problems) {
    if (collision.opened() == nullptr) {
        return;
    }
    for (const std::string& damage : collision.opened()->chunkDamage()) {
        problems.push_back(
            {.rule = "collision-damaged",
             .message =
                 "Cannot read a chunk's collision, so it does not follow the ties, and is saved unchanged: " +
                 damage});
    }
}

void checkMemory(const OpenedLevel& level, const ResidentSize& size, Problems& problems) {
    if (!level.core.bytes || level.looseClass) {
        return;
    }
    const auto warn = [&](std::string message) {
        problems.push_back({Problem::Severity::Warning, {}, "console-memory", std::move(message)});
    };
    if (const Budget budget = memoryBudgetOf(level, size); budget.used > budget.limit) {
        warn(describeGrowth(level, size));
    } else if (memoryBytesOf(size) > gameMemoryBytes) {
        warn(fmt::format("The core and the instances alone take {} bytes, and the console has {} in all",
                         memoryBytesOf(size), gameMemoryBytes));
    }
}

} // namespace

std::vector<Problem> findProblems(const LevelState& state, Progress& progress) {
    return findProblems(state, editedSizeOf(state), progress);
}

std::vector<Problem> findProblems(const LevelState& state, const ResidentSize& size, Progress& progress) {
    Problems problems = storedProblems(state.opened());
    progress.report(0.3);
    checkTotals(state, problems);
    checkMemory(state.opened(), size, problems);
    checkClasses(state, problems);
    const auto order = state.ties().order();
    for (const auto check : {checkEachTie, checkVisibilityGrid, checkIdentifiers}) {
        progress.report(0.6);
        check(state, *order, problems);
    }
    checkEachShrub(state, problems);
    checkEachMoby(state, problems);
    checkChunkCollision(state.collision(), problems);
    std::ranges::move(findCollisionProblems(state.collision(), state.ties()), std::back_inserter(problems));
    std::ranges::move(findCollisionMisfits(state), std::back_inserter(problems));
    return problems;
}

} // namespace trestle::ratchet
