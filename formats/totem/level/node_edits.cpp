#include "formats/totem/level/node_edits.h"

#include "formats/totem/codec/limits.h"
#include "formats/totem/codec/world.h"
#include "formats/totem/level/node_names.h"
#include "formats/totem/level/packing.h"

namespace trestle::totem {
namespace {

std::vector<World> worldsOf(const LevelState& state) {
    std::vector<World> worlds;
    for (FileIndex file = 0; file < state.asStored().archive.entries.size(); ++file) {
        if (state.opened().archive.entries[file].type == worldType && state.opened().isLoaded(file)) {
            try {
                worlds.push_back(readWorld(state.asset(file).payload, state.order()));
            } catch (const Error& error) {
                fail("the tree of nodes cannot be changed, because the lists and grids of {} cannot be read: "
                     "{}",
                     state.opened().keys[file], error.what());
            }
        }
    }
    return worlds;
}

/// Its links must all be here, or they could not be made to agree.
void requireOwnLinks(const LevelState& state, FileIndex node) {
    const OpenedArchive& opened = state.opened();
    if (state.catalog().links[node].inLoop) {
        fail("node {} is its own ancestor; give it another parent first", opened.keys[node]);
    }
    const NodeRecord& record = state.node(node);
    for (const Id id : {record.parent, record.firstChild, record.previousSibling, record.nextSibling}) {
        if (id != 0 && !opened.find(id) && !state.asStored().find(id)) {
            fail("node {} is linked to {}, which is not in this archive", opened.keys[node],
                 opened.nameOf(id));
        }
    }
}

void requireBelowRoot(const LevelState& state, FileIndex node, std::string_view action) {
    const Id name = state.opened().archive.entries[node].name;
    if (std::ranges::count(worldsOf(state), name, &World::root) > 0) {
        fail("node {} is the root of the world, and cannot be {}", state.opened().keys[node], action);
    }
}

/// Those with a pose that puts it at `world` below the parent.
NodeEdits editsBelow(const LevelState& state, NodeEdits edits, const Matrix4& world,
                     std::optional<FileIndex> parent) {
    const Eigen::Affine3d above =
        parent ? Eigen::Affine3d(state.world(*parent).cast<double>()) : Eigen::Affine3d::Identity();
    const auto pose = poseWith(edits.pose, above.inverse() * affineOf(world), state.opened().quaternionOrder);
    if (!pose || !withinLimits(pose->translation) || !withinLimits(pose->scale)) {
        fail("below that parent it could only keep its place by a shear, which the game cannot store; give "
             "the parent a uniform scale");
    }
    edits.pose = *pose;
    edits.rebuilds = true;
    return edits;
}

Id idOfFile(const LevelState& state, std::optional<FileIndex> file) {
    return file ? state.opened().archive.entries[*file].name : 0;
}

LevelState::NamedNode withParent(const LevelState& state, FileIndex node, Id parent) {
    NodeRecord record = state.node(node);
    record.parent = parent;
    LevelState::NamedNode changed = namedNodeOf(state, node);
    changed.asset = editedAsset(state, node, writeNode(record, state.order()));
    return changed;
}

/// What a node needs to place that resource: as another node of it has, or else plain.
void giveInstanceData(const LevelState& state, NodeRecord& record, FileIndex resource) {
    const Catalog& catalog = state.catalog();
    const auto model = std::ranges::find(catalog.nodes, std::optional(resource),
                                         [&](FileIndex node) { return catalog.links[node].resource; });
    if (model != catalog.nodes.end()) {
        const NodeRecord& other = state.node(*model);
        record.dataType = other.dataType;
        record.surfaceData = other.surfaceData;
        record.opaqueData = other.opaqueData;
        return;
    }
    // Two ids, flags and a white colour.
    Writer head(state.order());
    head(Id{}, Id{}, std::uint32_t{}, Eigen::Vector4f(Eigen::Vector4f::Ones()));
    record.opaqueData = head.finish();
    record.surfaceData.reset();
    record.dataType = meshDataType;
    if (state.isSurface(resource)) {
        record.dataType = surfaceDataType;
        record.surfaceData = SurfaceData{.wide = state.surface(resource).base().record.wide};
        std::ranges::copy(std::exchange(record.opaqueData, {}), record.surfaceData->head.begin());
    }
}

} // namespace

std::vector<FileIndex> subtreeOf(const LevelState& state, FileIndex top) {
    std::vector<FileIndex> files{top};
    for (std::size_t next = 0; next < files.size(); ++next) {
        std::ranges::copy(state.catalog().links[files[next]].children, std::back_inserter(files));
    }
    return files;
}

std::optional<FileIndex> rootNodeOf(const LevelState& state) {
    for (const World& world : worldsOf(state)) {
        if (const auto root = state.opened().find(world.root); root && state.isNode(*root)) {
            return root;
        }
    }
    return std::nullopt;
}

void requireEditableTree(const LevelState& state) {
    if (state.opened().loose) {
        fail("a loose surface has no node that could be saved");
    }
    worldsOf(state);
}

NodeTree treeOf(const LevelState& state, FileIndex top) {
    requireEditableTree(state);
    requireBelowRoot(state, top, "copied");
    NodeTree tree{.world = state.world(top).matrix()};
    std::map<std::optional<FileIndex>, std::uint32_t> places;
    for (const FileIndex file : subtreeOf(state, top)) {
        requireOwnLinks(state, file);
        places[file] = static_cast<std::uint32_t>(tree.members.size());
        tree.members.push_back({state.opened().keys[file], state.node(file), state.edits(file),
                                places[state.catalog().links[file].parent]});
    }
    return tree;
}

FileIndex addTree(LevelState& state, NodeTree tree) {
    requireEditableTree(state);
    NodeTree::Member& top = tree.members.front();
    std::optional<FileIndex> parent = state.opened().find(top.record.parent);
    if (top.record.parent != 0 && !(parent && state.isNode(*parent))) {
        parent = rootNodeOf(state);
    }
    if (parent) {
        requireOwnLinks(state, *parent);
    }
    top.edits = editsBelow(state, top.edits, tree.world, parent);

    NodeNamer namer(state);
    const auto first = static_cast<FileIndex>(state.fileCount());
    std::vector<std::pair<FileIndex, LevelState::NamedNode>> nodes;
    for (NodeTree::Member& member : tree.members) {
        NodeRecord& record = member.record;
        record.parent = nodes.empty() ? idOfFile(state, parent) : nodes[member.parent].second.name;
        record.firstChild = record.previousSibling = record.nextSibling = 0;
        const auto file = static_cast<FileIndex>(first + nodes.size());
        nodes.emplace_back(file, namer.named(namer.nameLike(member.name), record, member.edits));
    }
    state.putNodes(nodes);
    return first;
}

void removeNodeTrees(LevelState& state, std::span<const Handle> nodes) {
    requireEditableTree(state);
    const std::vector<World> worlds = worldsOf(state);
    std::vector<FileIndex> files;
    for (const Handle node : nodes) {
        if (std::ranges::count(worlds, idOfFile(state, node.key), &World::root) > 0) {
            requireBelowRoot(state, node.key, "deleted");
        }
        std::ranges::copy(subtreeOf(state, node.key), std::back_inserter(files));
    }
    sortDistinct(files);
    for (const FileIndex file : files) {
        requireOwnLinks(state, file);
    }
    state.removeNodes(files);
}

void setParent(LevelState& state, FileIndex node, std::optional<FileIndex> parent) {
    requireEditableTree(state);
    requireBelowRoot(state, node, "given a parent");
    parent = parent ? parent : rootNodeOf(state);
    if (idOfFile(state, parent) == state.node(node).parent) {
        return;
    }
    if (parent && std::ranges::count(subtreeOf(state, node), *parent) > 0) {
        fail("that would make a loop: {} is the node itself, or lies below it", state.opened().keys[*parent]);
    }
    if (parent) {
        requireOwnLinks(state, *parent);
    }
    if (!state.catalog().links[node].inLoop) {
        requireOwnLinks(state, node);
    }
    LevelState::NamedNode changed = withParent(state, node, idOfFile(state, parent));
    changed.edits = editsBelow(state, changed.edits, state.world(node).matrix(), parent);
    state.putNodes({{node, changed}});
}

void renameNode(LevelState& state, FileIndex node, std::string_view typed) {
    requireEditableTree(state);
    NodeNamer namer(state);
    const std::string name = namer.typedName(typed, state.opened().keys[node]);
    if (name == state.opened().keys[node]) {
        return;
    }
    requireBelowRoot(state, node, "renamed");
    requireOwnLinks(state, node);
    std::vector<std::pair<FileIndex, LevelState::NamedNode>> nodes{
        {node, namer.named(name, state.node(node), state.edits(node))}};
    for (const FileIndex child : state.catalog().links[node].children) {
        nodes.emplace_back(child, withParent(state, child, hashName(name)));
    }
    state.putNodes(nodes);
}

std::vector<FileIndex> drawableFiles(const LevelState& state) {
    std::vector<FileIndex> files;
    for (FileIndex file = 0; file < state.fileCount(); ++file) {
        const bool isPlain = state.isSurface(file) || state.asset(file).as<MeshRecord>() != nullptr;
        if (state.opened().isLoaded(file) && !state.isNode(file) &&
            (isPlain || state.catalog().drawnByResource.contains(file))) {
            files.push_back(file);
        }
    }
    return files;
}

void setResource(LevelState& state, FileIndex node, std::optional<FileIndex> resource) {
    requireEditableTree(state);
    if (resource && std::ranges::count(drawableFiles(state), *resource) == 0) {
        fail("a node can draw a SURFACE, a MESH, or what another node draws, and {} is none of these",
             state.opened().keys[*resource]);
    }
    NodeRecord record = state.node(node);
    record.resource = idOfFile(state, resource);
    if (resource) {
        giveInstanceData(state, record, *resource);
    } else {
        record.dataType = 0;
        record.surfaceData.reset();
        record.opaqueData.clear();
    }
    state.putNodes({{node, NodeNamer(state).withNewData(node, record)}});
}

} // namespace trestle::totem
