#include "formats/totem/level/packing.h"

#include "core/base/text.h"
#include "core/objects/packed_object.h"
#include "formats/totem/codec/limits.h"
#include "formats/totem/codec/world.h"
#include "formats/totem/level/handles.h"
#include "formats/totem/level/node_edits.h"
#include "formats/totem/level/node_names.h"

namespace trestle::totem {
namespace {

constexpr std::string_view meshTag = "TRESTLE-MESH";
constexpr std::string_view treeTag = "TREE";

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
AssetPointer knownAsset(const LevelState& state, FileIndex file, ByteView payload) {
    for (const AssetPointer& known : {state.opened().assets[file], state.catalog().assets[file]}) {
        if (sameBytes(known->payload, payload)) {
            return known;
        }
    }
    return nullptr;
}

AssetPointer assetWith(const LevelState& state, FileIndex file, ByteView payload) {
    if (AssetPointer known = knownAsset(state, file, payload)) {
        return known;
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

ByteView readPackStart(const LevelState& state, Id type, Reader& in) {
    if (in.next<std::uint8_t>() != platformByte(state) || in.next<Id>() != type) {
        in.refuse("is of another type, or from another platform");
    }
    return in.take(in.next<std::uint32_t>(), "the payload");
}

void putText(Writer& out, std::string_view text) {
    out(static_cast<std::uint32_t>(text.size()));
    out.raw(asBytes(text));
}

std::string takeName(Reader& in) {
    std::string name(asText(in.take(in.next<std::uint32_t>(), "a name")));
    if (name.empty() || name != printable(name)) {
        in.refuse("a name is empty, or is not text on one line");
    }
    return name;
}

void putEdits(Writer& out, const NodeEdits& edits) {
    out(edits.pose.translation, edits.pose.rotation, edits.pose.scale,
        static_cast<std::uint8_t>(edits.rebuilds), static_cast<std::uint8_t>(edits.refits));
}

NodeEdits takeEdits(Reader& in) {
    NodeEdits edits;
    in(edits.pose.translation, edits.pose.rotation, edits.pose.scale);
    edits.rebuilds = in.next<std::uint8_t>() != 0;
    edits.refits = in.next<std::uint8_t>() != 0;
    if (!withinLimits(edits.pose.translation) || !withinLimits(edits.pose.rotation) ||
        !withinLimits(edits.pose.scale)) {
        in.refuse(fmt::format("the node would be moved or scaled past {}", maxCoordinate));
    }
    return edits;
}

NodeTree unpackTree(const LevelState& state, ByteView packed) {
    Reader in(bodyOfPacked(packed, treeTag, "packed nodes").bytes(), "packed nodes", std::endian::little);
    if (in.next<std::uint8_t>() != platformByte(state)) {
        in.refuse("they are from another platform");
    }
    NodeTree tree;
    in(tree.world);
    while (tree.members.empty() || in.left() > 0) {
        NodeTree::Member& member = tree.members.emplace_back();
        member.name = takeName(in);
        member.record = readNode(in.take(in.next<std::uint32_t>(), "the payload"), state.order());
        member.edits = takeEdits(in);
        in(member.parent);
        if (tree.members.size() > 1 && member.parent >= tree.members.size() - 1) {
            in.refuse("a node comes before its parent");
        }
    }
    return tree;
}

/// Where a packed node of that name goes: over `replaces`, to its old place, or after all files.
FileIndex placeOfPacked(const LevelState& state, Id name, Handle replaces) {
    const OpenedArchive& opened = state.opened();
    if (replaces && state.isNode(replaces.key)) {
        return replaces.key;
    }
    const auto old = std::ranges::find_if(opened.removed, [&](FileIndex file) {
        return replaces ? file == replaces.key : opened.archive.entries[file].name == name;
    });
    return old != opened.removed.end() ? *old : static_cast<FileIndex>(state.fileCount());
}

void requirePackEnd(const Reader& in) {
    if (in.left() != 0) {
        in.refuse("goes on past its end");
    }
}

} // namespace

Bytes packNode(const LevelState& state, FileIndex file) {
    const LevelState::NamedNode node = namedNodeOf(state, file);
    Writer out = startPack(state, file);
    putEdits(out, node.edits);
    out(node.name, node.subtype);
    for (const std::string& name : node.names) {
        putText(out, name);
    }
    return out.finish();
}

Bytes packTree(const LevelState& state, FileIndex top) {
    const NodeTree tree = treeOf(state, top);
    Writer out(std::endian::little);
    out.raw(startPacked(treeTag));
    out(platformByte(state), tree.world);
    for (const NodeTree::Member& member : tree.members) {
        putText(out, member.name);
        putText(out, asText(writeNode(member.record, state.order())));
        putEdits(out, member.edits);
        out(member.parent);
    }
    return out.finish();
}

void unpackNode(LevelState& state, FileIndex file, ByteView packed) {
    insertNode(state, packed, {nodeKind, file});
}

FileIndex insertNode(LevelState& state, ByteView packed, Handle replaces) {
    if (hasPackedTag(packed, treeTag) && !replaces) {
        return addTree(state, unpackTree(state, packed));
    }
    Reader in(bodyOfPacked(packed, {}, "packed node").bytes(), "packed node", std::endian::little);
    const ByteView payload = readPackStart(state, nodeType, in);
    const bool overwrites = replaces && state.isNode(replaces.key);
    LevelState::NamedNode node = overwrites ? namedNodeOf(state, replaces.key) : LevelState::NamedNode();
    node.edits = takeEdits(in);
    // Release 0.1 packed no name.
    if (in.left() > 0 || !overwrites) {
        in(node.name, node.subtype);
        for (node.names.clear(); in.left() > 0;) {
            node.names.push_back(takeName(in));
        }
    }
    const FileIndex file = placeOfPacked(state, node.name, replaces);
    node.asset = file < state.fileCount()
                     ? editedAsset(state, file, payload)
                     : readEditedAsset(nodeType, {payload.begin(), payload.end()}, state.order());
    const std::optional<FileIndex> holder = state.opened().find(node.name);
    if (holder == file && node.asset == state.catalog().assets[file]) {
        state.setEdits(file, node.edits);
        return file;
    }
    requireEditableTree(state);
    if (holder && holder != file && !overwrites) {
        const NodeRecord& record = *node.asset->as<NodeRecord>();
        const auto parent = state.opened().find(record.parent);
        const Eigen::Affine3d above = parent && state.isNode(*parent)
                                          ? Eigen::Affine3d(state.world(*parent).cast<double>())
                                          : Eigen::Affine3d::Identity();
        return addTree(
            state,
            {{{state.opened().nameOf(node.name), record, node.edits}},
             (above * matrixOf(node.edits.pose, state.opened().quaternionOrder)).matrix().cast<float>()});
    }
    if (node.name == 0 || (holder && holder != file)) {
        // Another node's data, in this one's place.
        const LevelState::NamedNode own = overwrites ? namedNodeOf(state, file) : LevelState::NamedNode();
        node = {own.name, own.subtype, own.names, node.asset, node.edits};
    }
    if (node.name == 0) {
        in.refuse("it has no name");
    }
    state.putNodes({{file, node}});
    return file;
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
    const AssetPointer asset = editedAsset(state, file, readPackStart(state, surfaceType, in));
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

AssetPointer editedAsset(const LevelState& state, FileIndex file, ByteView payload) {
    const AssetPointer known = knownAsset(state, file, payload);
    return known && known->damage.empty() ? known
                                          : readEditedAsset(state.opened().archive.entries[file].type,
                                                            {payload.begin(), payload.end()}, state.order());
}

Bytes packEditedMesh(ByteView payload) {
    Bytes packed = startPacked(meshTag);
    append(packed, payload);
    return packed;
}

void replacePayload(LevelState& state, FileIndex file, ByteView payload) {
    const Id type = state.opened().archive.entries[file].type;
    const AssetPointer asset =
        type == meshType && hasPackedTag(payload, meshTag)
            ? editedAsset(state, file, bodyOfPacked(payload, meshTag, "packed mesh").bytes())
            : assetWith(state, file, payload);
    if (type == worldType && &state.opened() != &state.asStored()) {
        // The edits of the tree will be written into it.
        readWorld(payload, state.order());
    }
    if (!asset->endsExactly && asset != state.opened().assets[file]) {
        fail("the {} fields do not end where this payload does, so the game could not load the archive",
             state.opened().nameOf(type));
    }
    state.setAsset(file, asset);
}

} // namespace trestle::totem
