#include "formats/totem/level/patch_edits.h"

#include "core/base/text.h"
#include "core/document/object_id.h"
#include "core/document/property_value.h"
#include "core/objects/packed_object.h"
#include "formats/totem/check/surface_problems.h"
#include "formats/totem/level/handles.h"
#include "formats/totem/level/packing.h"
#include "formats/totem/shape/reshaping.h"

namespace trestle::totem {
namespace {

constexpr std::string_view extrusionTag = "EXTRUDE";

struct PackedExtrusion {
    Id surface = 0;
    /// 0 if the patch was not named as a face.
    Id node = 0;
    std::uint32_t patch = 0;
    std::uint8_t side = 0;
    std::uint8_t hasReach = 0;
    Vector3 reach = Vector3::Zero();

    static void fields(auto& io, auto& self) {
        io(self.surface, self.node, self.patch, self.side, self.hasReach, self.reach);
    }
};

/// `reach` is in the world for a face.
Bytes packSide(const LevelState& state, Handle object, std::size_t side,
               const std::optional<Vector3>& reach = {}) {
    const std::vector<ArchiveEntry>& entries = state.opened().archive.entries;
    const Handle patch = surfacePartOf(state, object);
    const bool isFace = object.kind == faceKind;
    const Matrix3 space = isFace ? Matrix3(state.world(object.key).linear().inverse()) : Matrix3::Identity();
    Writer out(std::endian::little);
    out.raw(startPacked(extrusionTag));
    out(PackedExtrusion{entries[patch.key].name, isFace ? entries[object.key].name : 0, patch.part,
                        static_cast<std::uint8_t>(side), static_cast<std::uint8_t>(reach.has_value()),
                        reach ? Vector3(space * *reach) : Vector3::Zero()});
    return out.finish();
}

std::vector<std::size_t> borderSidesOf(const LevelState& state, Handle object) {
    const Handle patch = surfacePartOf(state, object);
    const SurfaceState& surface = state.surface(patch.key);
    std::vector<std::size_t> sides{0, 1, 2, 3};
    std::erase_if(sides, [&](std::size_t side) {
        return !isBorder(surface.record(state.order()), surface.topology(), patch.part, side);
    });
    return sides;
}

std::pair<Handle, std::size_t> borderNearest(const LevelState& state, const Vector3& point) {
    std::pair<Handle, std::size_t> nearest;
    float least = std::numeric_limits<float>::infinity();
    for (const FileIndex node : state.catalog().nodes) {
        const Affine world = state.world(node);
        for (const FileIndex file : state.catalog().drawnBy(node).surfaces) {
            const SurfaceState& surface = state.surface(file);
            for (const std::uint32_t patch : surface.topology().soundPatches) {
                for (const std::size_t side : borderSidesOf(state, {patchKind, file, patch})) {
                    const Surface& record = surface.base().record;
                    const Cubic cubic =
                        cubicOf(record.curves[record.patches[patch].curves[side]], surface.tables().points);
                    // Not its ends, which it shares with the next side.
                    for (const float along : {0.1F, 0.3F, 0.5F, 0.7F, 0.9F}) {
                        if (const float distance = (world * pointOn(cubic, along) - point).norm();
                            distance < least) {
                            least = distance;
                            nearest = {nodePartOf(state, node, {patchKind, file, patch}), side};
                        }
                    }
                }
            }
        }
    }
    if (!nearest.first) {
        fail("no surface has a border edge");
    }
    return nearest;
}

/// The edits so far are written into the new payload.
void reshape(LevelState& state, FileIndex file, const std::function<void(Surface&)>& change) {
    Surface surface = state.surface(file).record(state.order());
    if (!surface.tail) {
        fail("patches cannot be added to or removed from {}, because what follows its normals is not "
             "understood",
             state.opened().keys[file]);
    }
    if (hasBadIndex(surface) || surface.tail->bounds.size() != surface.patches.size()) {
        fail("patches cannot be added to or removed from {}, because it has a bad index or lacks bounds; see "
             "its problems",
             state.opened().keys[file]);
    }
    change(surface);
    state.setAsset(file, editedAsset(state, file, writeSurface(surface, state.order())));
}

} // namespace

Bytes packExtrusion(const Document& level, const LevelState& state, const Record& fields) {
    std::map<std::string, std::string> given;
    for (const Field& field : fields) {
        if (field.name != "position" && field.name != "from" && field.name != "side" && field.name != "by") {
            fail("it takes position, or from and side, and by; not \"{}\"", printable(field.name));
        }
        given[field.name] = field.value.as<std::string>();
    }
    std::optional<Vector3> reach;
    if (given.contains("by")) {
        reach = parseVector(given["by"]).cast<float>();
    }
    if (given.contains("position") == given.contains("from") ||
        (given.contains("position") && given.contains("side"))) {
        fail("give position=X,Y,Z near a border edge, or from=ID of a patch with side=0 to 3");
    }
    if (given.contains("position")) {
        const auto [face, side] = borderNearest(state, parseVector(given["position"]).cast<float>());
        return packSide(state, face, side, reach);
    }
    const Handle from = findObject(level, given["from"]);
    if (from.kind != patchKind && from.kind != faceKind) {
        fail("from: {} is not a patch or a face", printable(given["from"]));
    }
    const std::vector<std::size_t> sides = borderSidesOf(state, from);
    if (sides.empty()) {
        fail("{} has a neighbour on every side", idOf(level, from));
    }
    const std::int64_t side = given.contains("side") ? parseInteger(given["side"]).value_or(-1)
                              : sides.size() == 1    ? static_cast<std::int64_t>(sides.front())
                                                     : -1;
    if (std::ranges::count(sides, side) == 0) {
        fail("give side={}: only there does {} have no neighbour", fmt::join(sides, " or "),
             idOf(level, from));
    }
    return packSide(state, from, side, reach);
}

Handle insertExtrusion(LevelState& state, ByteView packed) {
    Reader in(bodyOfPacked(packed, extrusionTag, "new patch").bytes(), "new patch", std::endian::little);
    PackedExtrusion wanted;
    in(wanted);
    const auto file = state.opened().find(wanted.surface);
    if (!file || !state.isSurface(*file) || wanted.patch >= countParts(state, *file, patchKind) ||
        wanted.side > 3 || in.left() != 0) {
        in.refuse("it does not name a side of a patch");
    }
    // An earlier new patch may have closed it.
    if (std::ranges::count(borderSidesOf(state, {patchKind, *file, wanted.patch}), wanted.side) == 0) {
        return {};
    }
    reshape(state, *file, [&](Surface& surface) {
        extrudeSide(surface, wanted.patch, wanted.side,
                    wanted.hasReach != 0 ? std::optional(wanted.reach) : std::nullopt);
    });
    const Handle made{patchKind, *file, countParts(state, *file, patchKind) - 1};
    const auto node = state.opened().find(wanted.node);
    return node && std::ranges::count(state.catalog().links[*file].placements, *node) > 0
               ? nodePartOf(state, *node, made)
               : made;
}

std::vector<Edit> editsToExtrude(const LevelState& state, std::span<const Handle> patches) {
    std::vector<Edit> edits;
    for (const Handle object : patches) {
        for (const std::size_t side : borderSidesOf(state, object)) {
            edits.emplace_back(Insert{patchKind, packSide(state, object, side)});
        }
    }
    return edits;
}

void removePatchObjects(LevelState& state, std::span<const Handle> patches) {
    std::map<FileIndex, std::set<std::uint32_t>> bySurface;
    for (const Handle object : patches) {
        const Handle patch = surfacePartOf(state, object);
        bySurface[patch.key].insert(patch.part);
    }
    for (const auto& own : bySurface) {
        reshape(state, own.first, [&](Surface& surface) { removePatches(surface, own.second); });
    }
}

} // namespace trestle::totem
