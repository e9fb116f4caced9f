#include "formats/totem/shape/reshaping.h"

#include "formats/totem/codec/limits.h"
#include "formats/totem/shape/enclosing.h"
#include "formats/totem/shape/grid.h"
#include "formats/totem/shape/staleness.h"

namespace trestle::totem {
namespace {

constexpr std::size_t cornerColorBytes = 12;

void refileAllPatches(Surface& surface, std::size_t countBefore) {
    if (!surface.tail->grid) {
        return;
    }
    Grid& grid = *surface.tail->grid;
    std::vector<Box> boxes;
    for (const Patch& patch : surface.patches) {
        boxes.push_back(padded(boxOf(netOf(*rimOf(surface, patch), surface.vertices))));
    }
    rebuildGrid(grid, boxes);
    if (grid.scratchBits >= countBefore) {
        grid.scratchBits = static_cast<std::uint32_t>(surface.patches.size());
        grid.scratch.resize(4 * (surface.patches.size() / 32 + 1));
    }
}

/// A side of the new patch, from one of its corners to the next.
struct NewSide {
    std::uint16_t curve = 0;
    std::uint16_t from = 0;
    std::uint16_t to = 0;
    /// The one that a neighbour has at `to`.
    std::optional<std::uint16_t> normal = {};
};

class Extrusion {
public:
    Extrusion(Surface& surface, std::uint32_t patch, std::size_t side, const std::optional<Vector3>& reach)
        : surface_(surface), topology_(surface), number_(patch), old_(surface.patches[patch]),
          rim_(*topology_.rims[patch]), side_(side), reach_(reach) {}

    /// The new patch runs along the shared side the other way, so that both face the same way.
    Patch makePatch() {
        const std::size_t start = side_;
        const std::size_t end = (side_ + 1) % 4;
        const NewSide fromStart = sideLeaving(start, 3, 11);
        const NewSide fromEnd = sideLeaving(end, 1, 1);
        const std::array sides{NewSide{old_.curves[side_], fromEnd.from, fromStart.from}, fromStart,
                               farSide(fromStart, fromEnd), NewSide{fromEnd.curve, fromEnd.to, fromEnd.from}};
        Patch patch = old_;
        patch.curveOrder &= ~0x1FU;
        patch.coneDistance = coneOff;
        const std::array models{end, start, start, end};
        for (std::size_t corner = 0; corner < 4; ++corner) {
            patch.curves[corner] = sides[corner].curve;
            patch.curveOrder |=
                surface_.curves[sides[corner].curve].start != sides[corner].from ? 2U << corner : 0;
            patch.texcoords[corner] = old_.texcoords[models[corner]];
            patch.normals[corner] = old_.normals[models[corner]];
            std::copy_n(&old_.colors[cornerColorBytes * models[corner]], cornerColorBytes,
                        &patch.colors[cornerColorBytes * corner]);
        }
        patch.texcoords[2] += old_.texcoords[start] - old_.texcoords[(start + 3) % 4];
        patch.texcoords[3] += old_.texcoords[end] - old_.texcoords[(end + 1) % 4];
        patch.normals[2] = fromStart.normal ? *fromStart.normal : newNormal(patch, 2);
        patch.normals[3] = fromEnd.normal ? *fromEnd.normal : newNormal(patch, 3);
        return patch;
    }

private:
    Vector3 rimPoint(std::size_t place) const { return surface_.vertices[rim_[place % 12]]; }

    template <typename Item>
    static std::uint16_t addItem(std::vector<Item>& items, const std::type_identity_t<Item>& item) {
        if (items.size() >= maxVertices) {
            fail("a surface holds at most {} points, curves and normals", maxVertices);
        }
        items.push_back(item);
        return static_cast<std::uint16_t>(items.size() - 1);
    }

    std::uint16_t addPoint(const Vector3& point) {
        if (!withinLimits(point)) {
            fail("the new patch would be further than {} from the origin", maxCoordinate);
        }
        return addItem(surface_.vertices, point);
    }

    /// The border curves that end at a corner, each as a side that leaves it. Those of the old patch are left
    /// out.
    std::vector<NewSide> borderSidesAt(std::uint16_t corner) const {
        std::vector<NewSide> sides;
        for (const std::uint32_t index : corner < topology_.isHandle.size()
                                             ? topology_.curvesOfPoint[corner]
                                             : std::span<const std::uint32_t>()) {
            const Curve& curve = surface_.curves[index];
            const auto users = topology_.patchesOfCurve[index];
            if (users.size() > 1 || (!users.empty() && users.front() == number_) ||
                (curve.start == corner) == (curve.end == corner)) {
                continue;
            }
            NewSide& side = sides.emplace_back(NewSide{static_cast<std::uint16_t>(index), corner,
                                                       curve.start == corner ? curve.end : curve.start});
            for (std::size_t place = 0; !users.empty() && place < 4; ++place) {
                if ((*topology_.rims[users.front()])[3 * place] == side.to) {
                    side.normal = surface_.patches[users.front()].normals[place];
                }
            }
        }
        return sides;
    }

    /// The steps lead round the old patch to the corner and the handle behind this corner.
    NewSide sideLeaving(std::size_t corner, std::size_t cornerSteps, std::size_t handleSteps) {
        const std::uint16_t from = rim_[3 * corner];
        const Vector3 at = rimPoint(3 * corner);
        const Vector3 chord = at - rimPoint(3 * (corner + cornerSteps));
        const Vector3 handle = at - rimPoint(3 * corner + handleSteps);
        const Vector3 tangent = handle.isZero(0) ? Vector3(chord / 3) : handle;
        const Vector3 reach = reach_.value_or(tangent.stableNormalized() * chord.norm());
        if (reach.isZero(0)) {
            fail("the new patch would have no width");
        }
        // Within 45 degrees, a border curve is the side of a patch that lies next to the new one.
        std::optional<NewSide> shared;
        float best = 0.7F;
        for (const NewSide& side : borderSidesAt(from)) {
            const Curve& curve = surface_.curves[side.curve];
            const Vector3 leaving =
                surface_.vertices[curve.start == from ? curve.startHandle : curve.endHandle] - at;
            const Vector3 direction = leaving.isZero(0) ? Vector3(surface_.vertices[side.to] - at) : leaving;
            if (const float alike = direction.stableNormalized().dot(reach.stableNormalized());
                alike > best) {
                best = alike;
                shared = side;
            }
        }
        if (shared) {
            return *shared;
        }
        const std::uint16_t to = addPoint(at + reach);
        const Curve curve{from, to, addPoint(at + (reach_ ? Vector3(reach / 3) : tangent)),
                          addPoint(at + reach * 2 / 3)};
        return {addItem(surface_.curves, curve), from, to};
    }

    NewSide farSide(const NewSide& fromStart, const NewSide& fromEnd) {
        for (const NewSide& side : borderSidesAt(fromStart.to)) {
            if (side.to == fromEnd.to && side.curve != fromStart.curve && side.curve != fromEnd.curve) {
                return side;
            }
        }
        // The shared side's bend, or none where the two sides meet in a point.
        const float bend = fromStart.to == fromEnd.to ? 0 : 1;
        const std::size_t first = 3 * side_;
        const Curve curve{
            fromStart.to, fromEnd.to,
            addPoint(surface_.vertices[fromStart.to] + bend * (rimPoint(first + 1) - rimPoint(first))),
            addPoint(surface_.vertices[fromEnd.to] + bend * (rimPoint(first + 2) - rimPoint(first + 3)))};
        return {addItem(surface_.curves, curve), fromStart.to, fromEnd.to};
    }

    std::uint16_t newNormal(const Patch& patch, std::size_t corner) {
        const Vector3 stored = surface_.normals[old_.normals[side_]];
        const Vector3 front =
            cornerNormal(*rimOf(surface_, patch), corner, surface_.vertices).stableNormalized().cast<float>();
        // Which way a game's normals point is not certain, so the neighbour's decide.
        const bool facesBack =
            cornerNormal(rim_, side_, surface_.vertices).stableNormalized().dot(stored.cast<double>()) < -0.5;
        return addItem(surface_.normals, front.isZero(0) ? stored : Vector3(front * (facesBack ? -1 : 1)));
    }

    Surface& surface_;
    Topology topology_;
    std::uint32_t number_;
    Patch old_;
    Rim rim_;
    std::size_t side_;
    std::optional<Vector3> reach_;
};

/// Removes the items that `gone` marks, and returns the new number of each other.
template <typename Item>
std::vector<std::uint16_t> compact(std::vector<Item>& items, const std::vector<bool>& gone) {
    std::vector<std::uint16_t> numbers(items.size());
    std::size_t kept = 0;
    for (std::size_t index = 0; index < items.size(); ++index) {
        numbers[index] = static_cast<std::uint16_t>(kept);
        if (!gone[index]) {
            items[kept++] = items[index];
        }
    }
    items.resize(kept);
    return numbers;
}

/// Of the items that `gone` marks, removes those that none of `uses` names, and renumbers the uses.
template <typename Item>
void removeUnused(std::vector<Item>& items, std::vector<bool>& gone,
                  const std::vector<std::uint16_t*>& uses) {
    for (const std::uint16_t* use : uses) {
        gone[*use] = false;
    }
    const std::vector<std::uint16_t> numbers = compact(items, gone);
    for (std::uint16_t* use : uses) {
        *use = numbers[*use];
    }
}

} // namespace

bool isBorder(const Surface& surface, const Topology& topology, std::uint32_t patch, std::size_t side) {
    const std::uint16_t curve = surface.patches[patch].curves[side];
    return topology.rims[patch] && topology.patchesOfCurve[curve].size() == 1 &&
           surface.vertices[surface.curves[curve].start] != surface.vertices[surface.curves[curve].end];
}

void extrudeSide(Surface& surface, std::uint32_t patch, std::size_t side,
                 const std::optional<Vector3>& reach) {
    const auto number = static_cast<std::uint32_t>(surface.patches.size());
    if (number >= maxPatches) {
        fail("a surface holds at most {} patches", maxPatches);
    }
    const bool boxFits = encloses(surface.header.box, cornerPoints(surface, Topology(surface)));
    surface.patches.push_back(Extrusion(surface, patch, side, reach).makePatch());
    const Net net = netOf(*rimOf(surface, surface.patches.back()), surface.vertices);

    SurfaceTail& tail = *surface.tail;
    tail.bounds.resize(number + 1);
    tail.bounds.back() = tail.bounds[patch];
    refit(tail.bounds.back(), net);
    // Beside its neighbour, whose material it has.
    tail.drawOrder.insert(std::ranges::find(tail.drawOrder, patch) + 1, number);
    grow(surface.header.sphere, net);
    if (boxFits) {
        grow(surface.header.box, net);
    }
    refileAllPatches(surface, number);
}

void removePatches(Surface& surface, const std::set<std::uint32_t>& patches) {
    const std::size_t countBefore = surface.patches.size();
    if (patches.size() >= countBefore) {
        fail("a surface must keep one patch; delete its node instead");
    }
    std::vector<bool> gone(countBefore);
    std::vector<bool> goneCurves(surface.curves.size());
    std::vector<bool> goneNormals(surface.normals.size());
    std::vector<bool> gonePoints(surface.vertices.size());
    for (const std::uint32_t patch : patches) {
        gone[patch] = true;
        for (std::size_t side = 0; side < 4; ++side) {
            goneCurves[surface.patches[patch].curves[side]] = true;
            goneNormals[surface.patches[patch].normals[side]] = true;
            for (const std::uint16_t point : sideOf(surface, surface.patches[patch], side)) {
                gonePoints[point] = true;
            }
        }
    }
    SurfaceTail& tail = *surface.tail;
    compact(tail.bounds, gone);
    const std::vector<std::uint16_t> numbers = compact(surface.patches, gone);
    std::erase_if(tail.drawOrder, [&](std::uint32_t patch) { return gone[patch]; });
    std::ranges::transform(tail.drawOrder, tail.drawOrder.begin(),
                           [&](std::uint32_t patch) { return numbers[patch]; });

    std::vector<std::uint16_t*> curveUses;
    std::vector<std::uint16_t*> normalUses;
    for (Patch& patch : surface.patches) {
        for (std::size_t side = 0; side < 4; ++side) {
            curveUses.push_back(&patch.curves[side]);
            normalUses.push_back(&patch.normals[side]);
        }
    }
    for (std::vector<Barrier>* barriers : {&surface.walls, &surface.ledges}) {
        std::ranges::transform(*barriers, std::back_inserter(curveUses),
                               [](Barrier& barrier) { return &barrier.curve; });
    }
    removeUnused(surface.curves, goneCurves, curveUses);
    removeUnused(surface.normals, goneNormals, normalUses);
    std::vector<std::uint16_t*> pointUses;
    for (Curve& curve : surface.curves) {
        pointUses.insert(pointUses.end(), {&curve.start, &curve.end, &curve.startHandle, &curve.endHandle});
    }
    removeUnused(surface.vertices, gonePoints, pointUses);
    refileAllPatches(surface, countBefore);
}

} // namespace trestle::totem
