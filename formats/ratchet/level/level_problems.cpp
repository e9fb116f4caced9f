#include "formats/ratchet/level/level_problems.h"

#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/level/handles.h"

#include <set>
#include <unordered_map>

namespace trestle::ratchet {
namespace {

using Problems = std::vector<Problem>;

void checkEachTie(const LevelState& state, const TieOrder& order, Problems& problems) {
    constexpr std::int32_t maskBits = 1024;
    const bool classesKnown = state.opened().core.bytes || !state.opened().core.classes.empty();
    for (const std::uint32_t row : order.rows) {
        const TieInstance& tie = state.ties()[row];
        if (classesKnown && state.findClass(tie.classNumber) == nullptr) {
            problems.push_back(
                {.object = tieHandle(row),
                 .rule = "class-unknown",
                 .message = fmt::format("Its class, {}, is not in the level", tie.classNumber)});
        }
        if (!tie.matrix.isUsable()) {
            problems.push_back(
                {.object = tieHandle(row),
                 .rule = badMatrixRule,
                 .message = "Its matrix is flat, or holds a number that is too large or no number",
                 .fix = "Reset the unusable part of the matrix"});
        }
        if (const std::int32_t bit = state.occlusionBitOf(row); bit < 0 || bit >= maskBits) {
            problems.push_back({.object = tieHandle(row),
                                .rule = "occlusion-bit",
                                .message = fmt::format("Its occlusion bit, {}, is outside the mask", bit)});
        }
    }
}

void checkRuns(const LevelState& state, const TieOrder& order, Problems& problems) {
    std::set<std::int32_t> seen;
    std::optional<std::int32_t> running;
    for (const std::uint32_t row : order.rows) {
        const std::int32_t number = state.ties()[row].classNumber;
        if (running != number && !seen.insert(number).second) {
            problems.push_back(
                {.object = tieHandle(row),
                 .rule = splitRunRule,
                 .message = fmt::format(
                     "It starts another run of class {}, and the game draws only the last run", number),
                 .fix = "Group the ties by class"});
        }
        running = number;
    }
}

void checkIdentifiers(const LevelState& state, const TieOrder& order, Problems& problems) {
    std::unordered_map<std::int32_t, std::size_t> placeOfUid;
    std::unordered_map<std::int32_t, std::size_t> placeOfKey;
    for (std::size_t place = 0; place < order.rows.size(); ++place) {
        const auto requireFirst = [&](auto& places, std::int32_t value, const char* rule, const char* name) {
            if (const auto [first, isNew] = places.try_emplace(value, place); !isNew) {
                problems.push_back({.severity = Problem::Severity::Warning,
                                    .object = tieHandle(order.rows[place]),
                                    .rule = rule,
                                    .message = fmt::format("Its {}, {}, is also that of tie/{}", name, value,
                                                           first->second)});
            }
        };
        const TieInstance& tie = state.ties()[order.rows[place]];
        requireFirst(placeOfUid, tie.uid, "uid-repeated", "uid");
        requireFirst(placeOfKey, comparedKey(tie.occlusionKey), "occlusion-key-repeated", "occlusion index");
    }
}

void checkClasses(const LevelState& state, Problems& problems) {
    for (const std::int32_t number : state.opened().core.classOrder) {
        if (number < 0 || number >= gameClassNumberEnd) {
            problems.push_back({.object = classHandle(number),
                                .rule = "class-number",
                                .message = fmt::format("The game has room only for class numbers below {}",
                                                       gameClassNumberEnd)});
        }
        if (state.decodedClass(number) != nullptr && !std::ranges::is_sorted(state.distancesOf(number))) {
            problems.push_back(
                {.severity = Problem::Severity::Warning,
                 .object = classHandle(number),
                 .rule = "distances-order",
                 .message = fmt::format("Its near, mid and far distances ({}) are out of order",
                                        fmt::join(state.distancesOf(number), ", "))});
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
    limit(state.ties().count(), gameMaxTies, "too-many-ties", "ties");
    limit(state.opened().core.classes.size(), gameMaxTieClasses, "too-many-classes", "tie classes");
}

} // namespace

std::vector<Problem> findProblems(const LevelState& state, Progress& progress) {
    Problems problems = state.opened().core.problems;
    problems.insert(problems.end(), state.opened().problems.begin(), state.opened().problems.end());
    checkTotals(state, problems);
    checkClasses(state, problems);
    const auto order = state.ties().order();
    const std::array checks{checkEachTie, checkRuns, checkIdentifiers};
    for (std::size_t done = 0; done < checks.size(); ++done) {
        progress.report(static_cast<double>(done) / checks.size());
        checks[done](state, *order, problems);
    }
    return problems;
}

} // namespace trestle::ratchet
