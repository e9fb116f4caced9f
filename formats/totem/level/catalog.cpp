#include "formats/totem/level/catalog.h"

#include "formats/totem/codec/limits.h"

#include <set>
#include <utility>

namespace trestle::totem {
namespace {

void linkParents(Catalog& catalog, const OpenedArchive& opened) {
    for (const FileIndex node : catalog.nodes) {
        const auto parent = opened.find(catalog.assets[node]->as<NodeRecord>()->parent);
        if (parent && catalog.assets[*parent]->as<NodeRecord>() != nullptr) {
            catalog.links[node].parent = parent;
        }
    }
    // A walk upwards that meets its own trail has found a loop.
    std::vector<std::optional<FileIndex>> walkedFrom(catalog.links.size());
    for (const FileIndex start : catalog.nodes) {
        std::optional<FileIndex> at = start;
        for (; at && !walkedFrom[*at]; at = catalog.links[*at].parent) {
            walkedFrom[*at] = start;
        }
        while (at && walkedFrom[*at] == start && catalog.links[*at].parent) {
            Catalog::Links& member = catalog.links[*at];
            member.inLoop = true;
            at = std::exchange(member.parent, std::nullopt);
        }
    }
    for (const FileIndex node : catalog.nodes) {
        if (const auto parent = catalog.links[node].parent) {
            catalog.links[*parent].children.push_back(node);
        }
    }
}

void requireAtMost(std::size_t count, std::size_t limit, std::string_view what) {
    if (count > limit) {
        fail("the archive exceeds the limit of {} {}", limit, what);
    }
}

Drawn gatherDrawn(const Catalog& catalog, const OpenedArchive& opened, FileIndex resource,
                  std::size_t& visits) {
    Drawn drawn;
    std::vector<FileIndex> queue{resource};
    std::set<FileIndex> seen{resource};
    for (std::size_t next = 0; next < queue.size(); ++next) {
        const FileIndex file = queue[next];
        const Asset& asset = *catalog.assets[file];
        if (asset.as<SurfaceAsset>() != nullptr) {
            drawn.surfaces.push_back(file);
        } else if (asset.as<MeshRecord>() != nullptr) {
            drawn.meshes.push_back(file);
        } else if (const auto* group = asset.as<Group>()) {
            drawn.groups.push_back(file);
            requireAtMost(visits += group->members.size(), maxSceneNodes, "members of LODs and SKINs");
            for (const Id id : group->members) {
                if (const auto member = opened.find(id); member && seen.insert(*member).second) {
                    queue.push_back(*member);
                }
            }
        }
    }
    return drawn;
}

void linkResources(Catalog& catalog, const OpenedArchive& opened) {
    std::size_t visits = 0;
    std::size_t placedPatches = 0;
    for (const FileIndex node : catalog.nodes) {
        Catalog::Links& links = catalog.links[node];
        links.resource = opened.find(catalog.assets[node]->as<NodeRecord>()->resource);
        if (links.resource && !catalog.drawnByResource.contains(*links.resource)) {
            catalog.drawnByResource[*links.resource] = gatherDrawn(catalog, opened, *links.resource, visits);
        }
        links.firstSceneNode = catalog.sceneNodes;
        const Drawn& drawn = catalog.drawnBy(node);
        for (const FileIndex file : drawn.surfaces) {
            const SurfaceAsset& surface = *catalog.assets[file]->as<SurfaceAsset>();
            catalog.links[file].placements.push_back(node);
            // One for what is drawn, and one for what only collides.
            catalog.sceneNodes += 2 * chunkCountOf(surface);
            placedPatches += surface.record.patches.size() + 1;
        }
        catalog.sceneNodes += drawn.meshes.size();
        requireAtMost(catalog.sceneNodes, maxSceneNodes, "placed models");
        requireAtMost(placedPatches, maxPlacedPatches, "placed patches");
    }
}

} // namespace

Catalog::Catalog(const OpenedArchive& opened, std::vector<AssetPointer> current)
    : assets(std::move(current)), links(assets.size()) {
    std::size_t patches = 0;
    for (FileIndex file = 0; file < assets.size(); ++file) {
        if (!opened.isLoaded(file)) {
            continue;
        }
        if (assets[file]->as<NodeRecord>() != nullptr) {
            nodes.push_back(file);
        } else if (const auto* surface = assets[file]->as<SurfaceAsset>()) {
            surfaces.push_back(file);
            patches += surface->record.patches.size();
        }
    }
    requireAtMost(patches, maxLevelPatches, "patches");
    linkParents(*this, opened);
    linkResources(*this, opened);
}

const Drawn& Catalog::drawnBy(FileIndex node) const {
    static const Drawn nothing;
    return links[node].resource ? drawnByResource.at(*links[node].resource) : nothing;
}

} // namespace trestle::totem
