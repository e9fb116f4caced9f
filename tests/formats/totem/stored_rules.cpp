#include "tests/formats/totem/stored_rules.h"

#include "formats/totem/shape/patch_net.h"

#include <numeric>

namespace trestle::totem {
namespace {

void demand(bool holds, const char* rule) {
    if (!holds) {
        fail("{}", rule);
    }
}

void demandInside(const Sphere& sphere, const Vector3& point, const char* rule) {
    demand((point - sphere.centre).norm() <= sphere.radius + 1e-3F, rule);
}

void demandInside(const StoredBox& box, const Vector3& point, const char* rule) {
    demand((box.toCube * point.homogeneous()).cwiseAbs().maxCoeff() <= 1.001F, rule);
}

void demandBounds(const std::vector<PatchBounds>& bounds, const Surface& surface) {
    demand(bounds.size() == surface.patches.size(), "bounds for each patch");
    for (std::size_t patch = 0; patch < bounds.size(); ++patch) {
        demand(bounds[patch].cacheSlot == 0xFFFF, "cache slot");
        for (const Vector3& point : netOf(*rimOf(surface, surface.patches[patch]), surface.vertices)) {
            demandInside(bounds[patch].sphere, point, "patch sphere");
            demandInside(bounds[patch].box, point, "patch box");
        }
    }
}

void demandFiled(const Grid& grid, int patch, const Vector3& point) {
    std::array<int, 3> at{};
    for (int k = 0; k < 3; ++k) {
        const float along = grid.axes.col(k).dot(point - grid.centre) / grid.size[k] + 0.5F;
        at[k] = static_cast<int>(std::floor(along * static_cast<float>(grid.counts[k])));
        demand(at[k] >= 0 && at[k] < grid.counts[k], "inside the grid");
    }
    const GridCell cell = grid.cells.at(at[0] + grid.counts[0] * (at[2] + grid.counts[2] * at[1]));
    demand(std::ranges::count(std::span(grid.patches).subspan(cell.first, cell.count), patch) == 1, "filed");
}

/// Returns the control points under the branch.
std::vector<Vector3> demandBranch(const Surface& surface, int index) {
    const WallBranch& branch = surface.tail->wallTree.at(index);
    std::vector<Vector3> points;
    for (int k = 0; k < 2; ++k) {
        if ((branch.flags & (1 << k)) != 0) {
            const Curve& curve = surface.curves[surface.walls.at(branch.children[k]).curve];
            std::ranges::copy(cubicOf(curve, surface.vertices), std::back_inserter(points));
        } else if ((branch.flags & (4 << k)) == 0) {
            std::ranges::copy(demandBranch(surface, branch.children[k]), std::back_inserter(points));
        }
    }
    for (const Vector3& point : points) {
        demandInside(branch.sphere, point, "wall tree");
    }
    return points;
}

void demandSurface(const Surface& surface) {
    demand(surface.tail.has_value(), "ends exactly");
    demandBounds(surface.tail->bounds, surface);
    std::vector<std::uint32_t> numbers(surface.patches.size());
    std::iota(numbers.begin(), numbers.end(), 0);
    demand(std::ranges::is_permutation(surface.tail->drawOrder, numbers),
           "every patch once in the draw order");
    for (int index = 0; index < std::ssize(surface.patches); ++index) {
        const Patch& patch = surface.patches[index];
        for (std::size_t side = 0; side < 4; ++side) {
            demand(sideOf(surface, patch, side)[3] == sideOf(surface, patch, (side + 1) % 4)[0],
                   "closed seam");
        }
        const Net net = netOf(*rimOf(surface, patch), surface.vertices);
        for (const Vector3& point : net) {
            demandInside(surface.header.sphere, point, "header sphere");
            demandInside(surface.header.box, point, "header box");
            if (surface.tail->grid) {
                demandFiled(*surface.tail->grid, index, 0.99F * point + 0.005F * (net[5] + net[10]));
            }
        }
    }
    for (const auto* barriers : {&surface.walls, &surface.ledges}) {
        for (const Barrier& barrier : *barriers) {
            for (const Vector3& point : cubicOf(surface.curves[barrier.curve], surface.vertices)) {
                demandInside(barrier.sphere, point, "wall or ledge sphere");
            }
        }
    }
    if (!surface.tail->wallTree.empty()) {
        demandBranch(surface, 0);
    }
}

void demandNode(const NodeRecord& node, const NodeRecord& parent) {
    const Eigen::Vector4f& q = node.pose.rotation;
    const Eigen::Quaternionf turn(q[0], q[1], q[2], q[3]);
    const Affine local = Eigen::Translation3f(node.pose.translation) * turn * Eigen::Scaling(node.pose.scale);
    demand(node.local.isApprox(local.matrix(), 1e-4F), "local matrix");
    demand(node.world.isApprox(parent.world * node.local, 1e-4F), "world matrix");
    demand((node.world * node.inverseWorld).isIdentity(2e-3F), "inverse");
    demand(node.worldRotation.isApprox(parent.worldRotation * turn.matrix(), 1e-4F), "world rotation");
    demand(node.worldRotationTransposed == node.worldRotation.transpose(), "transpose");
    demand((node.flags & 0x15) == 0 || node.parent == 0 || (parent.flags & 1) != 0, "flag on the parent");
}

} // namespace

QString brokenRule(const RawArchive& raw) {
    std::map<Id, Surface> surfaces;
    std::map<Id, NodeRecord> nodes;
    for (std::uint32_t file = 0; file < raw.archive.entries.size(); ++file) {
        const ArchiveEntry& entry = raw.archive.entries[file];
        if (entry.type == surfaceType) {
            surfaces[entry.name] = readSurface(raw.payload(file), raw.archive.order);
        } else if (entry.type == nodeType) {
            nodes[entry.name] = readNode(raw.payload(file), raw.archive.order);
        }
    }
    try {
        for (const auto& [id, surface] : surfaces) {
            demandSurface(surface);
        }
        for (const auto& [id, node] : nodes) {
            demandNode(node, node.parent != 0 ? nodes.at(node.parent) : NodeRecord());
            if (surfaces.contains(node.resource) && surfaces[node.resource].header.deformable()) {
                demandBounds(node.surfaceData->bounds, surfaces[node.resource]);
            }
        }
    } catch (const Error& error) {
        return error.what();
    }
    return {};
}

} // namespace trestle::totem
