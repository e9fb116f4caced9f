#include "formats/totem/level/node_links.h"

#include "formats/totem/shape/enclosing.h"
#include "formats/totem/shape/node_grid.h"

namespace trestle::totem {
namespace {

// Places in NodeRecord::filing.
constexpr std::size_t displayCellsOffset = 12;
constexpr std::size_t collisionCellsOffset = 28;

constexpr std::uint16_t notDisplayedFlag = 0x10;
constexpr std::uint16_t notCollidingFlag = 0x20;

/// Null for a node that is new.
const NodeRecord* storedNode(const LevelState& state, FileIndex file) {
    const OpenedArchive& stored = state.asStored();
    return file < stored.assets.size() && stored.isLoaded(file) ? stored.assets[file]->as<NodeRecord>()
                                                                : nullptr;
}

bool hasNewName(const LevelState& state, FileIndex file) {
    return storedNode(state, file) == nullptr ||
           state.asStored().archive.entries[file].name != state.opened().archive.entries[file].name;
}

std::vector<FileIndex> orderedChildren(const LevelState& state, FileIndex parent) {
    std::map<FileIndex, std::size_t> places;
    const NodeRecord* before = storedNode(state, parent);
    auto next = before != nullptr ? state.asStored().find(before->firstChild) : std::nullopt;
    while (next && storedNode(state, *next) != nullptr && places.emplace(*next, places.size()).second) {
        next = state.asStored().find(storedNode(state, *next)->nextSibling);
    }
    std::vector<FileIndex> children = state.catalog().links[parent].children;
    std::ranges::stable_sort(children, {}, [&](FileIndex child) {
        return places.contains(child) ? places[child] : places.size();
    });
    return children;
}

class WorldFiler {
public:
    WorldFiler(const LevelState& state, World& world) : state_(state), world_(world) {
        for (const NodeGrid::Entry& entry : world.omniLights.entries) {
            if (entry.cell >= 0) {
                lightTypes_.insert(resourceTypeOf(entry.node));
            }
        }
        lightTypes_.erase(0);
        for (std::size_t list = 0; list < listed_.size(); ++list) {
            listed_[list].insert(world.lists[list].begin(), world.lists[list].end());
            for (const Id node : list > 0 ? world.lists[list] : std::vector<Id>()) {
                listedTypes_[list].insert(resourceTypeOf(node));
            }
            listedTypes_[list].erase(0);
        }
    }

    /// Whether the node, or the nearest stored node above it, is one of this world's.
    bool owns(FileIndex node) const {
        std::optional<FileIndex> at = node;
        while (at && storedNode(state_, *at) == nullptr) {
            at = state_.catalog().links[*at].parent;
        }
        return !at || listed_[0].contains(state_.asStored().archive.entries[*at].name);
    }

    void remove(const std::set<Id>& gone, const std::set<Id>& refiled) {
        for (std::vector<Id>& list : world_.lists) {
            std::erase_if(list, [&](Id node) { return gone.contains(node); });
        }
        for (NodeGrid* grid : {&world_.display, &world_.omniLights, &world_.collision}) {
            removeFromGrid(*grid, gone);
            removeFromGrid(*grid, refiled);
        }
    }

    void add(FileIndex node, NodeRecord& record, const ObjectHeader* header) {
        const Id name = state_.opened().archive.entries[node].name;
        const auto resource = state_.catalog().links[node].resource;
        const Id type = resource ? state_.opened().archive.entries[*resource].type : 0;
        for (std::size_t list = 0; list < listed_.size(); ++list) {
            // What the other two lists are for is not known, so a node joins those that have its like.
            const bool belongs =
                list == 0 || (storedNode(state_, node) != nullptr
                                  ? listed_[list].contains(state_.asStored().archive.entries[node].name)
                                  : listedTypes_[list].contains(type));
            if (belongs && !listed_[list].contains(name)) {
                world_.lists[list].push_back(name);
            }
        }
        const Affine world = state_.world(node);
        const Sphere own =
            header != nullptr && isValid(header->sphere) ? header->sphere : Sphere{Vector3::Zero(), 0};
        const Sphere sphere{world * own.centre, own.radius * world.linear().colwise().norm().maxCoeff()};
        const bool isShown = header != nullptr ? (header->flags & notDisplayedFlag) == 0
                                               : record.resource != 0 && record.displayEntry >= 0;
        const bool collides = header != nullptr
                                  ? (header->flags & notCollidingFlag) == 0
                                  : loadUnchecked<std::int32_t>(record.filing.data(), state_.order()) >= 0;
        const GridPlace shown =
            isShown ? addToGrid(lightTypes_.contains(type) ? world_.omniLights : world_.display, name, sphere)
                    : GridPlace();
        const GridPlace colliding = collides ? addToGrid(world_.collision, name, sphere) : GridPlace();
        record.displayEntry = shown.lastEntry;
        store<std::int32_t>(record.filing, 0, colliding.lastEntry, state_.order());
        for (std::size_t side = 0; side < 4; ++side) {
            store<std::int32_t>(record.filing, displayCellsOffset + 4 * side, shown.cells[side],
                                state_.order());
            store<std::int32_t>(record.filing, collisionCellsOffset + 4 * side, colliding.cells[side],
                                state_.order());
        }
    }

private:
    /// Of a stored node; 0 if it is not known.
    Id resourceTypeOf(Id node) const {
        const OpenedArchive& stored = state_.asStored();
        const auto file = stored.find(node);
        const NodeRecord* record = file ? storedNode(state_, *file) : nullptr;
        const auto resource = record != nullptr ? stored.find(record->resource) : std::nullopt;
        return resource ? stored.archive.entries[*resource].type : 0;
    }

    const LevelState& state_;
    World& world_;
    std::array<std::set<Id>, 3> listed_;
    std::array<std::set<Id>, 3> listedTypes_;
    std::set<Id> lightTypes_;
};

} // namespace

void relinkSiblings(const LevelState& state, const NodeToSave& record) {
    const OpenedArchive& opened = state.opened();
    std::set<std::optional<FileIndex>> parents;
    for (FileIndex file = 0; file < state.fileCount(); ++file) {
        const NodeRecord* before = storedNode(state, file);
        const bool isMoved =
            state.isNode(file) && (hasNewName(state, file) ||
                                   (state.asset(file).isEdited && before->parent != state.node(file).parent));
        if (before != nullptr && (isMoved || opened.removed.contains(file))) {
            parents.insert(state.asStored().find(before->parent));
        }
        if (isMoved) {
            record(file).previousSibling = record(file).nextSibling = 0;
            parents.insert({state.catalog().links[file].parent, file});
        }
    }
    for (const std::optional<FileIndex>& parent : parents) {
        if (!parent || !state.isNode(*parent)) {
            continue;
        }
        const std::vector<FileIndex> children = orderedChildren(state, *parent);
        const auto nameAt = [&](std::size_t place) {
            return place < children.size() ? opened.archive.entries[children[place]].name : 0;
        };
        record(*parent).firstChild = nameAt(0);
        for (std::size_t place = 0; place < children.size(); ++place) {
            record(children[place]).previousSibling = nameAt(place - 1);
            record(children[place]).nextSibling = nameAt(place + 1);
        }
    }
}

std::map<FileIndex, Bytes> refileNodes(const LevelState& state, const NodeToSave& record,
                                       const std::function<const ObjectHeader*(FileIndex)>& savedHeader) {
    std::set<Id> gone;
    std::vector<FileIndex> entering;
    for (FileIndex file = 0; file < state.fileCount(); ++file) {
        const NodeRecord* before = storedNode(state, file);
        if (before != nullptr && (state.opened().removed.contains(file) || hasNewName(state, file))) {
            gone.insert(state.asStored().archive.entries[file].name);
        }
        if (state.isNode(file) &&
            (hasNewName(state, file) ||
             (state.asset(file).isEdited && before->resource != state.node(file).resource))) {
            entering.push_back(file);
        }
    }
    std::set<Id> refiled;
    for (const FileIndex node : entering) {
        refiled.insert(state.opened().archive.entries[node].name);
    }
    std::map<FileIndex, Bytes> payloads;
    for (FileIndex file = 0; file < state.fileCount() && !(gone.empty() && entering.empty()); ++file) {
        if (state.opened().archive.entries[file].type != worldType || !state.opened().isLoaded(file)) {
            continue;
        }
        World world = readWorld(state.asset(file).payload, state.order());
        WorldFiler filer(state, world);
        filer.remove(gone, refiled);
        const auto own = std::stable_partition(entering.begin(), entering.end(),
                                               [&](FileIndex node) { return !filer.owns(node); });
        for (const FileIndex node : std::span(own, entering.end())) {
            const auto resource = state.catalog().links[node].resource;
            filer.add(node, record(node), resource ? savedHeader(*resource) : nullptr);
        }
        entering.erase(own, entering.end());
        payloads[file] = writeWorld(world, state.order());
    }
    return payloads;
}

} // namespace trestle::totem
