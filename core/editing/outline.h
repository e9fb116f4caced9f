#pragma once

#include "core/editing/object_names.h"
#include "core/editing/query.h"

namespace trestle {

/// A level's objects in groups: one for each class, and one for each kind that has no classes. Parts and
/// tables are left out.
class Outline {
public:
    struct Group {
        std::uint32_t kind = 0;
        /// Null in the group of a kind.
        Handle placedClass;
        std::vector<Handle> members;
        /// For a kind that nests, how many members each lies below; it then follows its parent. Empty in a
        /// search.
        std::vector<int> depths = {};

        bool operator==(const Group&) const = default;
    };

    /// Costs only what has changed, unless an object has come, gone or changed its class.
    void show(const Snapshot& snapshot);
    /// Leaves out the kinds that are slow to list, until listSlowKinds() or a search.
    void postponeSlowKinds() { postpones_ = true; }
    /// Whether they were still left out.
    bool listSlowKinds();
    const std::vector<Group>& groups() const { return groups_; }

    /// Gathers the words of every object, which the first search of a snapshot would otherwise do.
    void prepareSearch();
    /// The groups with the members that match. Throws an Error if the query suits no kind.
    std::vector<Group> matching(const Query& query);
    /// The same, where a word may also be in the name of an object or of its class.
    std::vector<Group> matching(const Query& query, const NameMap& names);

private:
    void regroup();

    Snapshot snapshot_;
    std::vector<Group> groups_;
    /// For each member of each group; empty until a search needs them.
    std::vector<std::vector<std::string>> words_;
    bool postpones_ = false;
};

} // namespace trestle
