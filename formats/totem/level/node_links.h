#pragma once

#include "formats/totem/level/level_state.h"

// What follows from edits of the tree: the links between siblings, and the lists and grids of each WORLD.
namespace trestle::totem {

/// Gives a node's record as it will be saved, to change.
using NodeToSave = std::function<NodeRecord&(FileIndex)>;

/// Links the children of each parent that has gained, lost or renamed one. They keep their order, and new
/// ones come last.
void relinkSiblings(const LevelState& state, const NodeToSave& record);

/// The payload of each WORLD that changes. Nodes that are new, renamed or draw another resource enter its
/// grids where they are now.
std::map<FileIndex, Bytes> refileNodes(const LevelState& state, const NodeToSave& record,
                                       const std::function<const ObjectHeader*(FileIndex)>& savedHeader);

} // namespace trestle::totem
