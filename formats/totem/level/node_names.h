#pragma once

#include "formats/totem/level/level_state.h"

// Names for new nodes. The game loads only the first file of an id, and a node's instance data has one too.
namespace trestle::totem {

class NodeNamer {
public:
    explicit NodeNamer(const LevelState& state);

    /// A free name like that of `model`, with a number: DOME0_1.
    std::string nameLike(const std::string& model);
    /// As typed, in upper case; a short name takes the folder and the ending of `model`. Throws an Error if
    /// it is not valid, or its id is taken.
    std::string typedName(std::string_view typed, const std::string& model) const;

    /// The node under a free name. Its instance data is named after it.
    LevelState::NamedNode named(const std::string& name, NodeRecord record, const NodeEdits& edits);
    /// The node with the name that it has, and instance data of a new name.
    LevelState::NamedNode withNewData(FileIndex file, NodeRecord record);

private:
    bool isTaken(const std::string& name) const;
    void nameData(const std::string& nodeName, NodeRecord& record, LevelState::NamedNode& node);
    void use(const std::string& name, LevelState::NamedNode& node);

    const LevelState& state_;
    /// Those of instance data, and those that were given out here.
    std::set<Id> taken_;
};

/// The node as it is.
LevelState::NamedNode namedNodeOf(const LevelState& state, FileIndex file);

} // namespace trestle::totem
