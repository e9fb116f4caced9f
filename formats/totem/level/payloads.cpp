#include "formats/totem/level/payloads.h"

#include "core/base/detail/work_scope.h"
#include "formats/totem/level/node_links.h"
#include "formats/totem/level/surface_refresh.h"
#include "formats/totem/shape/enclosing.h"

#include <set>

namespace trestle::totem {
namespace {

class PayloadDeriver {
public:
    explicit PayloadDeriver(const LevelState& state) : state_(state) {}

    Payloads derive() {
        for (FileIndex file = 0; file < state_.fileCount(); ++file) {
            cancellationPoint();
            deriveResource(file);
        }
        growGroups();
        for (const FileIndex node : state_.catalog().nodes) {
            cancellationPoint();
            deriveNode(node);
        }
        deriveTree();
        for (const auto& [file, record] : nodes_) {
            if (!state_.opened().isImplied(file)) {
                put(file, writeNode(record, state_.order()));
            }
        }
        return std::move(result_);
    }

private:
    void put(FileIndex file, Bytes payload) {
        result_.changed[file] = *(result_.made[file] = std::make_shared<const Bytes>(std::move(payload)));
    }

    const RefreshedSurface* refreshed(FileIndex file) const {
        return state_.isSurface(file) ? state_.surface(file).refreshed(state_.order()) : nullptr;
    }

    void noteSphere(FileIndex file, const ObjectHeader* now) {
        const ObjectHeader* before = state_.opened().assets[file]->header();
        if (now != nullptr && (before == nullptr || !sameSphere(now->sphere, before->sphere))) {
            resized_.insert(file);
        }
    }

    void deriveTree() {
        const NodeToSave toSave = [this](FileIndex node) -> NodeRecord& { return record(node); };
        const auto savedHeader = [this](FileIndex file) {
            const auto grown = grownHeaders_.find(file);
            return grown != grownHeaders_.end() ? &grown->second
                   : refreshed(file) != nullptr ? &refreshed(file)->record.header
                                                : state_.asset(file).header();
        };
        relinkSiblings(state_, toSave);
        for (auto& [file, payload] : refileNodes(state_, toSave, savedHeader)) {
            put(file, std::move(payload));
        }
    }

    /// Whether its points have moved, or it has other patches.
    bool isReshaped(FileIndex file) const {
        return state_.asset(file).isEdited ||
               (refreshed(file) != nullptr && !refreshed(file)->refitted.empty());
    }

    void deriveResource(FileIndex file) {
        if (const RefreshedSurface* surface = refreshed(file)) {
            result_.changed[file] = surface->payload;
            noteSphere(file, &surface->record.header);
            for (const std::string& warning : surface->warnings) {
                result_.warnings.emplace_back(file, warning);
            }
        } else if (state_.catalog().assets[file] != state_.opened().assets[file] ||
                   state_.asset(file).isEdited) {
            result_.changed[file] = state_.asset(file).payload;
            noteSphere(file, state_.asset(file).header());
        }
    }

    /// The game culls a LOD or a SKIN by its own header, which must hold all that is in it.
    void growGroups() {
        for (const auto& [resource, drawn] : state_.catalog().drawnByResource) {
            if (drawn.groups.empty()) {
                continue;
            }
            for (const FileIndex file : drawn.surfaces) {
                if (isReshaped(file)) {
                    growGroup(resource, file, netPoints(state_.surface(file)));
                }
            }
            for (const FileIndex file : drawn.meshes) {
                if (isReshaped(file)) {
                    growGroup(resource, file, state_.asset(file).as<MeshRecord>()->positions);
                }
            }
        }
    }

    void growGroup(FileIndex group, FileIndex member, PointSpan points) {
        ObjectHeader& header = grownHeaders_.try_emplace(group, *state_.asset(group).header()).first->second;
        grow(header.sphere, points);
        // A box that did not hold the member as it was stored is not understood.
        const Asset& stored = *state_.opened().assets[member];
        const auto* surface = stored.as<SurfaceAsset>();
        const auto* mesh = stored.as<MeshRecord>();
        if ((surface != nullptr && encloses(header.box, cornerPoints(surface->record, surface->topology))) ||
            (mesh != nullptr && encloses(header.box, mesh->positions))) {
            grow(header.box, points);
        }
        put(group, withHeader(state_.asset(group).payload, header, state_.order()));
        noteSphere(group, &header);
    }

    NodeRecord& record(FileIndex node) { return nodes_.try_emplace(node, state_.node(node)).first->second; }

    /// Has the game's update find the node, and file it in the WORLD's grids again.
    void flag(FileIndex node, std::uint32_t reason) {
        record(node).flags |= reason;
        const auto& links = state_.catalog().links;
        for (auto above = links[node].parent; above && flaggedAbove_.insert(*above).second;
             above = links[*above].parent) {
            record(*above).flags |= descendantChangedFlag;
        }
    }

    void writePlacement(FileIndex node, const Placement& placement) {
        NodeRecord& written = record(node);
        const NodeEdits edits = state_.edits(node);
        if (edits.rebuilds || edits.pose != written.pose) {
            written.pose = edits.pose;
            written.local = state_.local(node).matrix().cast<float>();
        }
        written.world = placement.world;
        written.worldRotation = placement.rotation;
        written.worldRotationTransposed = placement.rotation.transpose();
        const Matrix4 inverse = affineOf(placement.world).inverse().matrix().cast<float>();
        if (inverse.allFinite()) {
            written.inverseWorld = inverse;
        }
        flag(node, transformChangedFlag);
    }

    void refitOwnBounds(FileIndex node, FileIndex file) {
        const SurfaceState& surface = state_.surface(file);
        std::vector<std::uint32_t> patches;
        if (state_.edits(node).refits) {
            std::vector<PatchBounds>& bounds = record(node).surfaceData->bounds;
            patches = stalePatches(bounds, surface.record(state_.order()), surface.topology());
            bounds.resize(std::max(bounds.size(), surface.tables().looks.size()));
        }
        const NodeRecord* stored = node < state_.asStored().assets.size()
                                       ? state_.asStored().assets[node]->as<NodeRecord>()
                                       : nullptr;
        if (state_.asset(file).isEdited ||
            (state_.asset(node).isEdited &&
             (stored == nullptr || stored->resource != state_.node(node).resource))) {
            // Its patches may have other numbers than the node's bounds do.
            record(node).surfaceData->bounds.resize(surface.tables().looks.size());
            patches = surface.topology().soundPatches;
        } else if (const RefreshedSurface* edited = refreshed(file)) {
            patches.insert(patches.end(), edited->refitted.begin(), edited->refitted.end());
        }
        for (const std::uint32_t patch : patches) {
            if (std::vector<PatchBounds>& bounds = record(node).surfaceData->bounds; patch < bounds.size()) {
                refit(bounds[patch], surface.net(patch));
            }
        }
    }

    void deriveNode(FileIndex node) {
        if (const Placement* placement = state_.placement(node)) {
            writePlacement(node, *placement);
        }
        const auto resource = state_.catalog().links[node].resource;
        if (resource && resized_.contains(*resource)) {
            flag(node, fileAgainFlag);
        }
        if (const auto surface = surfaceBoundedBy(state_, node)) {
            refitOwnBounds(node, *surface);
        } else if (!state_.opened().isImplied(node)) {
            warnOfOwnBounds(node);
        }
    }

    void warnOfOwnBounds(FileIndex node) {
        for (const FileIndex file : state_.catalog().drawnBy(node).surfaces) {
            if (state_.asset(file).header()->deformable() && isReshaped(file)) {
                result_.warnings.emplace_back(
                    node,
                    "its own patch bounds could not be updated, because its instance data is not understood");
            }
        }
    }

    const LevelState& state_;
    Payloads result_;
    std::map<FileIndex, NodeRecord> nodes_;
    /// Resources whose sphere is not the one by which their nodes were added to the grid.
    std::set<FileIndex> resized_;
    std::set<FileIndex> flaggedAbove_;
    std::map<FileIndex, ObjectHeader> grownHeaders_;
};

} // namespace

ByteView Payloads::of(const LevelState& state, FileIndex file) const {
    const auto found = changed.find(file);
    return found != changed.end() ? found->second : state.asset(file).payload;
}

Payloads derivePayloads(const LevelState& state) {
    return PayloadDeriver(state).derive();
}

std::optional<Bytes> reencode(Id type, ByteView payload, std::endian order) {
    if (type == surfaceType) {
        return writeSurface(readSurface(payload, order), order);
    }
    if (type == nodeType) {
        return writeNode(readNode(payload, order), order);
    }
    if (type == materialType && payload.size() == materialBytes) {
        return writeMaterial(readMaterial(payload, order), order);
    }
    return std::nullopt;
}

std::optional<FileIndex> surfaceBoundedBy(const LevelState& state, FileIndex node) {
    const auto resource = state.catalog().links[node].resource;
    const std::optional<SurfaceData>& data = state.node(node).surfaceData;
    const bool keeps = resource && data && state.isSurface(*resource) &&
                       (!data->bounds.empty() || state.asset(*resource).header()->deformable());
    return keeps ? resource : std::nullopt;
}

} // namespace trestle::totem
