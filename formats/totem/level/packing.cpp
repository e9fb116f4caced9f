#include "formats/totem/level/packing.h"

#include "core/objects/packed_object.h"
#include "formats/totem/codec/limits.h"

namespace trestle::totem {
namespace {

struct PackedPoint {
    std::uint32_t number = 0;
    Vector3 position = Vector3::Zero();

    static void fields(auto& io, auto& self) { io(self.number, self.position); }
};

struct PackedLook {
    std::uint32_t number = 0;
    PatchLook look;

    static void fields(auto& io, auto& self) { io(self.number, self.look.texcoords, self.look.materialAnim); }
};

std::uint8_t platformByte(const LevelState& state) {
    return state.order() == gameCubeOrder ? 1 : 0;
}

Writer startPack(const LevelState& state, FileIndex file) {
    const ByteView payload = state.asset(file).payload;
    Writer out(std::endian::little);
    out.raw(startPacked());
    out(platformByte(state), state.opened().archive.entries[file].type,
        static_cast<std::uint32_t>(payload.size()));
    out.raw(payload);
    return out;
}

/// One that the level has already if the bytes are the same, so that going back leaves no difference.
AssetPointer assetWith(const LevelState& state, FileIndex file, ByteView payload) {
    for (const AssetPointer& known : {state.opened().assets[file], state.catalog().assets[file]}) {
        if (sameBytes(known->payload, payload)) {
            return known;
        }
    }
    if (payload.size() > maxArchiveBytes / 2) {
        fail("a payload of {} bytes exceeds the limit of {}", payload.size(), maxArchiveBytes / 2);
    }
    const auto copy = std::make_shared<const Bytes>(payload.begin(), payload.end());
    AssetPointer asset = readAsset(state.opened().archive.entries[file].type, copy, *copy, state.order());
    if (!asset->damage.empty()) {
        fail("the payload cannot be read: {}", asset->damage);
    }
    return asset;
}

AssetPointer readPackStart(const LevelState& state, FileIndex file, Reader& in) {
    if (in.next<std::uint8_t>() != platformByte(state) ||
        in.next<Id>() != state.opened().archive.entries[file].type) {
        in.refuse("is of another type, or from another platform");
    }
    AssetPointer asset = assetWith(state, file, in.take(in.next<std::uint32_t>(), "the payload"));
    if (!asset->damage.empty()) {
        in.refuse(asset->damage);
    }
    return asset;
}

void requirePackEnd(const Reader& in) {
    if (in.left() != 0) {
        in.refuse("goes on past its end");
    }
}

} // namespace

Bytes packNode(const LevelState& state, FileIndex file) {
    const NodeEdits edits = state.edits(file);
    Writer out = startPack(state, file);
    out(edits.pose.translation, edits.pose.rotation, edits.pose.scale,
        static_cast<std::uint8_t>(edits.rebuilds), static_cast<std::uint8_t>(edits.refits));
    return out.finish();
}

void unpackNode(LevelState& state, FileIndex file, ByteView packed) {
    Reader in(bodyOfPacked(packed, {}, "packed node").bytes(), "packed node", std::endian::little);
    const AssetPointer asset = readPackStart(state, file, in);
    NodeEdits edits;
    in(edits.pose.translation, edits.pose.rotation, edits.pose.scale);
    edits.rebuilds = in.next<std::uint8_t>() != 0;
    edits.refits = in.next<std::uint8_t>() != 0;
    requirePackEnd(in);
    if (asset != state.catalog().assets[file]) {
        if (state.opened().isImplied(file)) {
            fail("a loose surface has no node that could be saved");
        }
        state.setAsset(file, asset);
    }
    state.setEdits(file, edits);
}

Bytes packSurface(const LevelState& state, FileIndex file) {
    const SurfaceState& surface = state.surface(file);
    const SurfaceTables& tables = surface.tables();
    std::vector<PackedPoint> points;
    for (const std::size_t point : tables.points.differences(surface.base().tables.points)) {
        points.push_back({static_cast<std::uint32_t>(point), tables.points[point]});
    }
    std::vector<PackedLook> looks;
    for (const std::size_t patch : tables.looks.differences(surface.base().tables.looks)) {
        looks.push_back({static_cast<std::uint32_t>(patch), tables.looks[patch]});
    }
    Writer out = startPack(state, file);
    out.array(points);
    out.array(looks);
    out(static_cast<std::uint8_t>(surface.refits()));
    return out.finish();
}

void unpackSurface(LevelState& state, FileIndex file, ByteView packed) {
    Reader in(bodyOfPacked(packed, {}, "packed surface").bytes(), "packed surface", std::endian::little);
    const AssetPointer asset = readPackStart(state, file, in);
    std::vector<PackedPoint> points;
    std::vector<PackedLook> looks;
    in.array(points, 16, "the points");
    in.array(looks, 40, "the patches");
    SurfaceState surface(asset);
    SurfaceState::Moves moves;
    for (const PackedPoint& point : points) {
        if (point.number >= surface.tables().points.size()) {
            in.refuse(fmt::format("there is no point {}", point.number));
        }
        moves.emplace_back(point.number, point.position);
    }
    surface.movePoints(moves);
    for (const PackedLook& patch : looks) {
        if (patch.number >= surface.tables().looks.size()) {
            in.refuse(fmt::format("there is no patch {}", patch.number));
        }
        surface.setLook(patch.number, patch.look);
    }
    if (in.next<std::uint8_t>() != 0) {
        surface.refit();
    }
    requirePackEnd(in);
    state.setAsset(file, asset);
    state.setSurface(file, std::move(surface));
}

void replacePayload(LevelState& state, FileIndex file, ByteView payload) {
    const AssetPointer asset = assetWith(state, file, payload);
    if (!asset->endsExactly && asset != state.opened().assets[file]) {
        fail("the {} fields do not end where this payload does, so the game could not load the archive",
             state.opened().nameOf(state.opened().archive.entries[file].type));
    }
    state.setAsset(file, asset);
}

} // namespace trestle::totem
