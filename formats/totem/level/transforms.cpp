#include "formats/totem/level/transforms.h"

#include "core/base/orientation.h"

#include <set>

namespace trestle::totem {
namespace {

/// New positions, by surface and point.
using PointTargets = std::map<FileIndex, std::map<std::uint32_t, Vector3>>;

/// A change of the world, as it appears inside a space.
Eigen::Affine3d seenFrom(const Eigen::Affine3d& space, const Eigen::Affine3d& change) {
    const Eigen::Affine3d inverse = space.inverse();
    if (!inverse.matrix().allFinite()) {
        fail("it is inside a node with a scale of zero");
    }
    return isTranslation(change) ? translationBy(inverse.linear() * change.translation())
                                 : inverse * change * space;
}

void transformNode(LevelState& state, FileIndex node, const Eigen::Affine3d& change) {
    const Eigen::Affine3d inParent = seenFrom(state.parentWorld(node), change);
    NodeEdits edits = state.edits(node);
    const QuaternionOrder order = state.opened().quaternionOrder;
    if (isTranslation(change)) {
        edits.pose.translation = (inParent * edits.pose.translation.cast<double>()).cast<float>();
    } else if (const auto pose = poseWith(edits.pose, inParent * matrixOf(edits.pose, order), order)) {
        edits.pose = *pose;
    } else {
        fail("this would shear node {}, and the game keeps only a position, a rotation and a scale; scale it "
             "uniformly or along its own axes, or set those properties",
             state.opened().keys[node]);
    }
    state.setEdits(node, edits);
}

bool liesUnder(const LevelState& state, std::optional<FileIndex> node, const std::set<FileIndex>& tops) {
    while (node && !tops.contains(*node)) {
        node = state.catalog().links[*node].parent;
    }
    return node.has_value();
}

/// The handles that leave a corner.
std::vector<std::pair<std::uint32_t, std::uint32_t>> curvesAndHandlesAt(const SurfaceState& surface,
                                                                        std::uint32_t corner) {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> found;
    for (const std::uint32_t index : surface.topology().curvesOfPoint[corner]) {
        const Curve& curve = surface.base().record.curves[index];
        if (curve.start == corner && surface.topology().isHandle[curve.startHandle]) {
            found.emplace_back(index, curve.startHandle);
        }
        if (curve.end == corner && surface.topology().isHandle[curve.endHandle]) {
            found.emplace_back(index, curve.endHandle);
        }
    }
    return found;
}

void aimPoint(const LevelState& state, Handle object, const Eigen::Affine3d& change, PointTargets& targets) {
    const Handle point = surfacePartOf(state, object);
    const SurfaceState& surface = state.surface(point.key);
    const bool isGrip = object.kind == gripKind;
    const Eigen::Affine3d inSurface =
        isGrip ? seenFrom(state.world(object.key).cast<double>(), change) : change;
    const auto aim = [&](std::uint32_t number) {
        targets[point.key].emplace(
            number, (inSurface * surface.tables().points[number].cast<double>()).cast<float>());
    };
    aim(point.part);
    if (isGrip) {
        for (const auto& leaving : curvesAndHandlesAt(surface, point.part)) {
            aim(leaving.second);
        }
    }
}

PointTargets aimPoints(const LevelState& state, std::span<const Handle> objects,
                       const Eigen::Affine3d& change, const std::set<FileIndex>& nodes) {
    PointTargets targets;
    for (const Handle object : objects) {
        if (object.kind == pointKind || (object.kind == gripKind && !liesUnder(state, object.key, nodes))) {
            aimPoint(state, object, change, targets);
        }
    }
    return targets;
}

std::set<FileIndex> nodesAmong(std::span<const Handle> objects) {
    std::set<FileIndex> nodes;
    for (const Handle object : objects) {
        if (object.kind == nodeKind) {
            nodes.insert(object.key);
        }
    }
    return nodes;
}

/// Of the handles at the corner whose curves border no patch that this curve does, the one most nearly
/// behind.
std::optional<std::uint32_t> oppositeHandle(const SurfaceState& surface, std::uint32_t curve,
                                            std::uint32_t corner, std::uint32_t handle) {
    const auto direction = [&](std::uint32_t point) -> Vector3 {
        return (surface.tables().points[point] - surface.tables().points[corner]).normalized();
    };
    const auto own = surface.topology().patchesOfCurve[curve];
    std::optional<std::uint32_t> best;
    for (const auto& [other, candidate] : curvesAndHandlesAt(surface, corner)) {
        const auto theirs = surface.topology().patchesOfCurve[other];
        if (other == curve || std::ranges::find_first_of(own, theirs) != own.end()) {
            continue;
        }
        if (!best || direction(handle).dot(direction(candidate) - direction(*best)) < 0) {
            best = candidate;
        }
    }
    return best;
}

} // namespace

void transformObjects(LevelState& state, std::span<const Handle> objects, const Eigen::Affine3d& change) {
    const std::set<FileIndex> nodes = nodesAmong(objects);
    for (const auto& [file, moves] : aimPoints(state, objects, change, nodes)) {
        SurfaceState surface = state.surface(file);
        surface.movePoints({moves.begin(), moves.end()});
        state.setSurface(file, std::move(surface));
    }
    for (const FileIndex node : nodes) {
        if (!liesUnder(state, state.catalog().links[node].parent, nodes)) {
            transformNode(state, node, change);
        }
    }
}

std::vector<Edit> alignOppositeHandles(const LevelState& state, const Transform& transform) {
    PointTargets targets =
        aimPoints(state, transform.objects, transform.change, nodesAmong(transform.objects));
    std::vector<Edit> edits;
    for (const Handle object : transform.objects) {
        const Handle point = surfacePartOf(state, object);
        if (point.kind != pointKind || !targets[point.key].contains(point.part) ||
            !state.surface(point.key).topology().isHandle[point.part]) {
            continue;
        }
        const SurfaceState& surface = state.surface(point.key);
        const SharedTable<Vector3>& points = surface.tables().points;
        auto& moving = targets[point.key];
        const std::uint32_t index = surface.topology().curvesOfPoint[point.part].front();
        const Curve& curve = surface.base().record.curves[index];
        const std::uint32_t corner = curve.startHandle == point.part ? curve.start : curve.end;
        const auto opposite = oppositeHandle(surface, index, corner, point.part);
        const Vector3 away = points[corner] - moving[point.part];
        if (!opposite || moving.contains(corner) || moving.contains(*opposite) || away.isZero(0)) {
            continue;
        }
        const Vector3 target =
            points[corner] + away.normalized() * (points[*opposite] - points[corner]).norm();
        moving.emplace(*opposite, target);
        edits.emplace_back(
            Transform{{{pointKind, point.key, *opposite}},
                      translationBy(target.cast<double>() - points[*opposite].cast<double>())});
    }
    return edits;
}

} // namespace trestle::totem
