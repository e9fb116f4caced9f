#include "core/editing/fixes.h"

#include <set>

namespace trestle {

Mending mendAll(const Snapshot& snapshot, Progress& progress) {
    Mending mending{snapshot, {}, snapshot->problems(progress)};
    // Each fix is tried once, so that one which does not help cannot loop.
    std::set<std::pair<std::string, Handle>> tried;
    while (true) {
        std::vector<Edit> round;
        for (const Problem& problem : mending.remaining) {
            if (!problem.fix.empty() && tried.emplace(problem.rule, problem.object).second) {
                round.emplace_back(Fix{problem.rule, problem.object});
            }
        }
        if (round.empty()) {
            return mending;
        }
        mending.snapshot = applyEdits(mending.snapshot, round).snapshot;
        mending.remaining = mending.snapshot->problems(progress);
        std::ranges::move(round, std::back_inserter(mending.edits));
    }
}

} // namespace trestle
