#include "formats/titanfall/edit/brush_edits.h"

#include "core/base/orientation.h"
#include "formats/titanfall/codec/contents.h"
#include "formats/titanfall/derive/refile.h"
#include "formats/titanfall/edit/header_edits.h"

#include <map>

namespace trestle::titanfall {
namespace {

/// Of anything thinner, facesOf() takes the rim for rounding.
constexpr float leastBrushExtent = 1.0F / 16;

void requireBrushThickness(const Vector3& extents) {
    if (!(extents.array() >= leastBrushExtent).all()) {
        fail("a brush's extents, which are half its size, must each be at least {}", leastBrushExtent);
    }
}

const MapBrush& undamagedBrush(const MapState& state, std::uint32_t key) {
    const MapBrush& brush = state.brushes()[key];
    if (!brush.stored.shape.fault.empty()) {
        fail("it is damaged, and can only be deleted");
    }
    return brush;
}

/// As a normal and a distance.
Eigen::Vector4d planeOfSide(const Brush& brush, std::size_t side) {
    if (side >= boxSides) {
        return brush.planes[side - boxSides].cast<double>();
    }
    const auto axis = static_cast<int>(side / 2);
    const double sign = side % 2 == 0 ? -1 : 1;
    Eigen::Vector4d plane = sign * Eigen::Vector4d::Unit(axis);
    plane.w() = sign * brush.centre[axis] + brush.extents[axis];
    return plane;
}

Eigen::Vector4f changedPlane(const Eigen::Vector4d& plane, const Eigen::Affine3d& change) {
    const Vector3d normal = change.linear().inverse().transpose() * plane.head<3>();
    const Eigen::Vector4d changed(normal.x(), normal.y(), normal.z(),
                                  plane.w() + normal.dot(change.translation()));
    return (changed / normal.norm()).cast<float>();
}

/// The side of a box that faces the same way, if one does.
std::optional<std::size_t> boxSideAlong(const Eigen::Vector4f& plane) {
    int axis = 0;
    const float largest = plane.head<3>().cwiseAbs().maxCoeff(&axis);
    return plane.head<3>().cwiseAbs().sum() - largest < 1e-6F
               ? std::optional<std::size_t>(2 * axis + (plane[axis] > 0 ? 1 : 0))
               : std::nullopt;
}

StoredBrush shiftedBrush(StoredBrush brush, const Vector3d& offset) {
    brush.shape.centre = (brush.shape.centre.cast<double>() + offset).cast<float>();
    for (Eigen::Vector4f& plane : brush.shape.planes) {
        plane.w() = static_cast<float>(plane.w() + plane.head<3>().cast<double>().dot(offset));
    }
    return brush;
}

StoredBrush deformedBrush(const StoredBrush& old, const Eigen::Affine3d& change) {
    Eigen::AlignedBox3d bounds;
    std::vector<bool> hasFace(old.sides.size());
    for (const BrushFace& face : facesOf(old.shape)) {
        hasFace[face.side] = true;
        for (const Vector3& corner : face.corners) {
            bounds.extend(change * corner.cast<double>());
        }
    }
    if (std::count(hasFace.begin(), hasFace.end(), true) < 4) {
        fail("it is too thin to be rotated or scaled");
    }
    StoredBrush brush{{bounds.center().cast<float>(), (bounds.sizes() / 2).cast<float>()}};
    requireBrushThickness(brush.shape.extents);
    const auto faceless = static_cast<std::uint16_t>(old.sides.front().word | sideHasNoFace);
    std::vector<BrushSide> sides(boxSides, {faceless});
    // The planes that cut come first. The others are bevels, and the new box takes the place of the old
    // one's.
    for (const bool cuts : {true, false}) {
        for (std::size_t side = cuts ? 0 : boxSides; side < old.sides.size(); ++side) {
            if (hasFace[side] != cuts) {
                continue;
            }
            const Eigen::Vector4f plane = changedPlane(planeOfSide(old.shape, side), change);
            if (const std::optional<std::size_t> ofBox = boxSideAlong(plane); !ofBox) {
                brush.shape.planes.push_back(plane);
                brush.shape.cuttingPlanes += cuts ? 1 : 0;
                sides.push_back(old.sides[side]);
            } else if (cuts) {
                sides[*ofBox] = old.sides[side];
            }
        }
    }
    brush.setSides(std::move(sides));
    return brush;
}

void requireValidBrush(const Brush& brush) {
    const auto isPlane = [](const Eigen::Vector4f& plane) {
        return isUsable(plane.head<3>()) && plane.head<3>().norm() >= 1e-3F && std::isfinite(plane.w());
    };
    if (!isUsable(brush.centre) || !isUsable(brush.extents) || brush.extents.minCoeff() < 0 ||
        !std::ranges::all_of(brush.planes, isPlane)) {
        fail("its box or one of its planes would have an invalid value");
    }
    if (brush.planes.size() > mostBrushPlanes) {
        fail("a brush has a limit of {} planes", mostBrushPlanes);
    }
}

template <typename Key>
Key mostVoted(const std::map<Key, std::size_t>& votes, Key otherwise) {
    return votes.empty()
               ? otherwise
               : std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; })->first;
}

} // namespace

void transformBrush(MapState& state, std::uint32_t key, const Eigen::Affine3d& change) {
    const MapBrush& brush = undamagedBrush(state, key);
    const Eigen::Affine3d local = inModelSpace(change, state.placementOfBrush(key));
    putCheckedBrush(state, key,
                    {isTranslation(local) ? shiftedBrush(brush.stored, local.translation())
                                          : deformedBrush(brush.stored, local),
                     brush.filing});
}

void setBrushCentre(MapState& state, std::uint32_t key, const Vector3& centre) {
    MapBrush brush = undamagedBrush(state, key);
    brush.stored =
        shiftedBrush(brush.stored, centre.cast<double>() - brush.stored.shape.centre.cast<double>());
    brush.stored.shape.centre = centre;
    putCheckedBrush(state, key, std::move(brush));
}

void setBrushExtents(MapState& state, std::uint32_t key, const Vector3& extents) {
    requireBrushThickness(extents);
    MapBrush brush = undamagedBrush(state, key);
    Brush& shape = brush.stored.shape;
    const Vector3d factors = extents.cast<double>().cwiseQuotient(shape.extents.cast<double>());
    for (Eigen::Vector4f& plane : shape.planes) {
        plane =
            changedPlane(plane.cast<double>(), aboutPivot(factors.asDiagonal(), shape.centre.cast<double>()));
    }
    shape.extents = extents;
    putCheckedBrush(state, key, std::move(brush));
}

void setBrushContents(MapState& state, std::uint32_t key, std::uint32_t contents) {
    MapBrush brush = undamagedBrush(state, key);
    brush.filing.contents = contents;
    putCheckedBrush(state, key, std::move(brush));
}

void removeBrush(MapState& state, std::uint32_t key) {
    state.opened().requireSoundGrid();
    state.changeBrushes().setExists(key, false);
}

void putCheckedBrush(MapState& state, std::uint32_t key, MapBrush brush) {
    state.opened().requireSoundGrid();
    requireValidBrush(brush.stored.shape);
    if (brush.filing.contents) {
        gridBoxOf(brush.stored.bounds());
        requireRoomForContents(state, *brush.filing.contents);
    }
    RecordTable<MapBrush>& brushes = state.changeBrushes();
    if (!brushes.exists(key) && brushes.count() >= mostRecords(lump::brushes)) {
        fail("a map has a limit of {} brushes", mostRecords(lump::brushes));
    }
    while (brushes.rowCount() <= key) {
        brushes.setExists(brushes.add({}), false);
    }
    brushes.setExists(key, true);
    brushes.change(key) = std::move(brush);
}

MapBrush newBoxBrush(const MapState& state, const Vector3& centre, const Vector3& extents) {
    requireBrushThickness(extents);
    const OpenedMap& map = state.opened();
    std::map<std::uint32_t, std::size_t> votes;
    for (const Filing& filing : map.brushFilings) {
        if (filing.contents && isSolid(*filing.contents)) {
            ++votes[*filing.contents];
        }
    }
    MapBrush brush{{{centre, extents}}, {mostVoted(votes, solidContentsOf(map))}};
    brush.stored.setSides(std::vector<BrushSide>(boxSides, {usualSideTexture(map)}));
    return brush;
}

std::uint16_t usualSideTexture(const OpenedMap& map) {
    std::map<int, std::size_t> votes;
    for (const Brush& brush : map.brushes) {
        for (const int texture : brush.sideTextures) {
            if (texture >= 0 && texture < std::ssize(map.textures)) {
                ++votes[texture];
            }
        }
    }
    return mostVoted(votes, 0);
}

} // namespace trestle::titanfall
