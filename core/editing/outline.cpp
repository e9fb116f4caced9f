#include "core/editing/outline.h"

#include "core/document/object_id.h"

#include <map>
#include <set>
#include <utility>

namespace trestle {

namespace {

void nestMembers(const Document& document, Outline::Group& group) {
    // Deeper ones are listed beside each other.
    constexpr int depthLimit = 32;
    const std::vector<Handle> all = std::exchange(group.members, {});
    std::map<Handle, std::vector<Handle>> children;
    for (const Handle member : all) {
        children[document.parent(member)].push_back(member);
    }
    // The roots, and then whatever a loop of parents has cut off.
    std::vector<Handle> starts = children[Handle()];
    starts.insert(starts.end(), all.begin(), all.end());
    std::set<Handle> listed;
    for (const Handle start : starts) {
        for (std::vector<std::pair<Handle, int>> pending{{start, 0}}; !pending.empty();) {
            const auto [member, depth] = pending.back();
            pending.pop_back();
            if (!listed.insert(member).second) {
                continue;
            }
            group.members.push_back(member);
            group.depths.push_back(std::min(depth, depthLimit));
            const std::vector<Handle>& below = children[member];
            for (std::size_t left = below.size(); left > 0; --left) {
                pending.emplace_back(below[left - 1], depth + 1);
            }
        }
    }
}

} // namespace

void Outline::show(const Snapshot& snapshot) {
    const Snapshot before = std::exchange(snapshot_, snapshot);
    words_.clear();
    const auto keepsItsPlace = [&](Handle object) {
        return before->contains(object) && snapshot->contains(object) &&
               before->parent(object) == snapshot->parent(object);
    };
    if (!before || !std::ranges::all_of(snapshot->changedSince(*before), keepsItsPlace)) {
        regroup();
    }
}

bool Outline::listSlowKinds() {
    if (!std::exchange(postpones_, false) || !snapshot_) {
        return false;
    }
    words_.clear();
    regroup();
    return true;
}

void Outline::prepareSearch() {
    listSlowKinds();
    for (std::size_t place = words_.size(); place < groups_.size(); ++place) {
        std::ranges::transform(groups_[place].members, std::back_inserter(words_.emplace_back()),
                               [&](Handle object) { return Query::wordsOf(*snapshot_, object); });
    }
}

std::vector<Outline::Group> Outline::matching(const Query& query) {
    return matching(query, {});
}

std::vector<Outline::Group> Outline::matching(const Query& query, const NameMap& names) {
    if (query.isEmpty()) {
        return groups_;
    }
    listSlowKinds();
    std::map<std::uint32_t, Query::Test> tests;
    for (const std::uint32_t kind : query.suitedKinds(*snapshot_)) {
        tests[kind] = query.propertyTest(*snapshot_, kind);
    }
    const bool byWords = query.hasWords();
    if (byWords) {
        prepareSearch();
    }
    std::vector<Group> found;
    for (std::size_t place = 0; place < groups_.size(); ++place) {
        const Group& group = groups_[place];
        Group narrowed{group.kind, group.placedClass};
        const auto className = names.find(group.placedClass);
        const Query rest = className != names.end() ? query.withoutWordsIn(className->second) : query;
        const auto hasWords = [&](std::size_t member) {
            const auto name = names.find(group.members[member]);
            return name != names.end() ? rest.withoutWordsIn(name->second).matchesWords(words_[place][member])
                                       : rest.matchesWords(words_[place][member]);
        };
        const auto test = group.members.empty() ? tests.end() : tests.find(group.members.front().kind);
        for (std::size_t member = 0; test != tests.end() && member < group.members.size(); ++member) {
            if ((!byWords || hasWords(member)) && test->second(group.members[member])) {
                narrowed.members.push_back(group.members[member]);
            }
        }
        const bool classMatches = group.placedClass && tests.contains(group.kind) &&
                                  tests[group.kind](group.placedClass) &&
                                  rest.matchesWords(Query::wordsOf(*snapshot_, group.placedClass));
        if (classMatches || !narrowed.members.empty()) {
            found.push_back(std::move(narrowed));
        }
    }
    return found;
}

void Outline::regroup() {
    const Document& document = *snapshot_;
    groups_.clear();
    std::map<Handle, std::size_t> places;
    for (const std::uint32_t kind : Query("").suitedKinds(document)) {
        if (postpones_ && document.kinds()[kind].slowToList) {
            continue;
        }
        const bool isClass = isClassKind(document, kind);
        const bool isPlaced = document.kinds()[kind].classKind.has_value();
        for (const Handle object : document.objects(kind)) {
            const Handle placedClass = isClass ? object : isPlaced ? document.parent(object) : Handle();
            const Handle key = placedClass ? placedClass : Handle{kind};
            const auto [place, isNew] = places.try_emplace(key, groups_.size());
            Group& group =
                isNew ? groups_.emplace_back(Group{key.kind, placedClass}) : groups_[place->second];
            if (!isClass) {
                group.members.push_back(object);
            }
        }
    }
    for (Group& group : groups_) {
        if (document.kinds()[group.kind].nests) {
            nestMembers(document, group);
        }
    }
}

} // namespace trestle
