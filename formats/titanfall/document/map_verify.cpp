#include "core/base/text.h"
#include "core/document/object_id.h"
#include "formats/titanfall/check/round_trips.h"
#include "formats/titanfall/document/map_document.h"
#include "formats/titanfall/edit/header_edits.h"

#include <set>

namespace trestle::titanfall {
namespace {

/// A problem's message may quote the map, so only its place and rule are told.
std::string placeAndRule(const Document& map, const Problem& problem) {
    return fmt::format("{}: violates the rule {}", problem.object ? idOf(map, problem.object) : "the map",
                       problem.rule);
}

/// A map that the game runs breaks no rule unless the rule, or the decoding, is wrong.
void addBrokenRules(Verification& result, const Document& map, const std::vector<Problem>& problems) {
    std::map<std::string, std::size_t> warnings;
    for (const Problem& problem : problems) {
        // In version 29 it is a warning only because the layout of nodes is in doubt.
        if (problem.severity == Problem::Severity::Error || problem.rule == "node-bounds") {
            result.disagreements.push_back(placeAndRule(map, problem));
        } else {
            ++warnings[problem.rule];
        }
    }
    for (const auto& [rule, count] : warnings) {
        result.notes.push_back(fmt::format("the rule {} gives {}", rule, counted(count, "warning")));
    }
}

void addRebuild(Verification& result, MapDocument map, const std::vector<Problem>& before,
                Progress& progress) {
    rebuildHeaders(map.edit());
    if (const std::string refusal = map.collision()->refusal; !refusal.empty()) {
        result.notes.push_back("the collision cannot be rebuilt as a whole: " + refusal);
        return;
    }
    std::set<std::pair<Handle, std::string>> known;
    for (const Problem& problem : before) {
        known.emplace(problem.object, problem.rule);
    }
    for (const Problem& problem : map.problems(progress)) {
        if (!known.contains({problem.object, problem.rule})) {
            result.disagreements.push_back(placeAndRule(map, problem) + " once it is rebuilt");
        }
    }
}

} // namespace

Verification MapDocument::verify(Progress& progress) const {
    const MapDocument unedited(state_.sharedOpened());
    Verification result{.totals = unedited.counts()};
    const std::vector<Problem> found = unedited.problems(progress);
    addBrokenRules(result, unedited, found);
    addRoundTrips(result, unedited.state(), progress);
    addRebuild(result, unedited, found, progress);
    result.notes.emplace_back(
        "meshes, brushes and entities are decoded but not encoded again; all other lumps are copied");
    return result;
}

} // namespace trestle::titanfall
