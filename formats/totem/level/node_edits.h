#pragma once

#include "formats/totem/level/level_state.h"

// Edits of the tree of nodes. They set only a node's parent and resource: the other links and the WORLD are
// derived.
namespace trestle::totem {

/// The node and all below it, each after its parent.
std::vector<FileIndex> subtreeOf(const LevelState& state, FileIndex top);

/// The node that the WORLD starts from, if that is known and in the archive.
std::optional<FileIndex> rootNodeOf(const LevelState& state);

/// Throws an Error unless nodes can come and go in this archive.
void requireEditableTree(const LevelState& state);

/// A node and its descendants, apart from any archive.
struct NodeTree {
    struct Member {
        std::string name;
        NodeRecord record;
        NodeEdits edits;
        /// Its parent's place in `members`, which is before its own. Not used for the first.
        std::uint32_t parent = 0;
    };
    std::vector<Member> members;
    /// Of the first.
    Matrix4 world = Matrix4::Identity();
};

NodeTree treeOf(const LevelState& state, FileIndex top);
/// Under new names, at the same place in the world: below the parent that it had, or else below the root.
FileIndex addTree(LevelState& state, NodeTree tree);

/// With their descendants.
void removeNodeTrees(LevelState& state, std::span<const Handle> nodes);
/// It stays where it is in the world. Without a parent it goes to the root.
void setParent(LevelState& state, FileIndex node, std::optional<FileIndex> parent);
void renameNode(LevelState& state, FileIndex node, std::string_view typed);

/// The files that a node can draw.
std::vector<FileIndex> drawableFiles(const LevelState& state);
void setResource(LevelState& state, FileIndex node, std::optional<FileIndex> resource);

} // namespace trestle::totem
