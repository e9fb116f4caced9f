#include "formats/titanfall/edit/header_edits.h"

#include "core/base/orientation.h"
#include "core/base/parallel.h"
#include "formats/titanfall/codec/contents.h"
#include "formats/titanfall/derive/node_fit.h"
#include "formats/titanfall/derive/refile.h"

namespace trestle::titanfall {
namespace {

/// What rounding may push out of the nodes of a moved header before they are fitted again.
constexpr double roundingOverhang = 1.0 / 512;

/// The header, for an edit that changes where its triangles are.
Header& reshapable(MapState& state, std::uint32_t key) {
    state.opened().requireSoundGrid();
    if (!state.header(key).data.hasGeometry()) {
        fail("its triangles or vertices are missing from the map");
    }
    Header& header = state.change(key);
    ensureContents(state, header);
    return header;
}

void setVertices(TriColl& data, const std::function<std::optional<Vector3d>(std::uint32_t)>& newPosition) {
    Bytes vertices = data.vertices.copy();
    for (std::uint32_t vertex = 0; vertex < data.vertexCount(); ++vertex) {
        if (const std::optional<Vector3d> position = newPosition(vertex)) {
            if (!(position->array().abs() <= INT16_MAX).all()) {
                fail("a vertex would exceed the limit of 32,767 units from the origin");
            }
            storeVector(vertices, vertex * vectorSize, position->cast<float>());
        }
    }
    data.vertices = SharedBytes(std::move(vertices));
    if (const Box bounds = data.bounds(); !bounds.isEmpty()) {
        gridBoxOf(bounds);
    }
}

void flipTriangles(TriColl& data) {
    Bytes words(data.triangles.size());
    for (std::size_t triangle = 0; triangle < data.triangleCount(); ++triangle) {
        store<std::uint32_t>(words, 4 * triangle, data.word(triangle).flipped().bits);
    }
    data.triangles = SharedBytes(std::move(words));
}

} // namespace

Eigen::Affine3d inModelSpace(const Eigen::Affine3d& change, const Affine& placement) {
    const Eigen::Affine3d toWorld = placement.cast<double>();
    return isTranslation(change) ? translationBy(toWorld.linear().transpose() * change.translation())
                                 : toWorld.inverse() * change * toWorld;
}

void transformHeader(MapState& state, std::uint32_t key, const Eigen::Affine3d& change) {
    const Eigen::Affine3d local = inModelSpace(change, state.placementOf(key));
    Header& header = reshapable(state, key);
    TriColl& data = header.data;
    setVertices(data, [&](std::uint32_t vertex) {
        const Vector3 position = data.vertex(vertex);
        return isUsable(position) ? std::optional<Vector3d>(local * position.cast<double>()) : std::nullopt;
    });
    if (local.linear().determinant() < 0) {
        flipTriangles(data);
        header.keepsHull = false;
    }
    setHeightBits(data);
    if (isTranslation(local) && data.nodeCount() > 0) {
        data.record.origin -= (local.translation() * data.record.scale).cast<float>();
    }
    if (!isTranslation(local) || !nodesEnclose(data, roundingOverhang)) {
        fitNodes(data);
    }
}

void moveVertices(MapState& state, std::uint32_t key, const std::map<std::uint32_t, Vector3d>& positions) {
    const Eigen::Affine3d toModel = state.placementOf(key).cast<double>().inverse();
    Header& header = reshapable(state, key);
    setVertices(header.data, [&](std::uint32_t vertex) {
        const auto found = positions.find(vertex);
        return found == positions.end() ? std::nullopt : std::optional<Vector3d>(toModel * found->second);
    });
    header.keepsHull = false;
    setHeightBits(header.data);
    if (!fitNodesInOwnSpace(header.data)) {
        fitNodes(header.data);
    }
}

void setContents(MapState& state, std::uint32_t key, std::uint32_t contents) {
    requireRoomForContents(state, contents);
    reshapable(state, key).filing.contents = contents;
}

void setNodeOrigin(MapState& state, std::uint32_t key, const Vector3& origin) {
    TriColl& data = state.change(key).data;
    data.record.origin = origin;
    if (!fitNodesInOwnSpace(data)) {
        fail("the nodes would not fit: the scale must be above 0, and p × scale + origin within the limit of "
             "32,767");
    }
}

void setNodeScale(MapState& state, std::uint32_t key, float scale) {
    TriColl& data = state.change(key).data;
    data.record.scale = scale;
    if (!fitNodesInOwnSpace(data)) {
        // The old origin only suited the old scale.
        setNodeOrigin(state, key, Vector3::Zero() - data.bounds().center().array().round().matrix() * scale);
    }
}

std::uint32_t duplicateHeader(MapState& state, std::uint32_t key) {
    requireRoomForHeaders(state, 1);
    const auto copy = static_cast<std::uint32_t>(state.headers().size());
    state.put(copy, state.header(key));
    reshapable(state, copy);
    return copy;
}

void removeHeaders(MapState& state, std::span<const std::uint32_t> keys) {
    state.opened().requireSoundGrid();
    state.remove(keys);
}

void rebuildHeaders(MapState& state) {
    const std::vector<std::uint32_t> keys = state.keys();
    std::vector<Header> rebuilt(keys.size());
    parallelFor(keys.size(), [&](std::size_t number) {
        Header& header = rebuilt[number] = state.header(keys[number]);
        if (header.data.hasGeometry()) {
            orderForTree(header.data);
            setHeightBits(header.data);
            fitNodes(header.data);
            ensureContents(state, header);
            header.needsBevels = true;
            header.needsFiling = true;
        }
    });
    for (std::size_t number = 0; number < keys.size(); ++number) {
        state.change(keys[number]) = std::move(rebuilt[number]);
    }
    state.mends.bevelWidth = true;
}

void ensureContents(const MapState& state, Header& header) {
    if (header.filing.contents) {
        return;
    }
    const OpenedMap& map = state.opened();
    // The commonest contents of headers with its texture, or else of solid ones that are not sky or tools.
    std::map<std::uint32_t, std::pair<std::size_t, std::size_t>> votes;
    for (std::size_t key = 0; key < map.headers.size(); ++key) {
        const std::optional<std::uint32_t> contents = map.headers[key].filing.contents;
        const std::size_t texture = map.headers[key].data.record.texture;
        if (contents && texture == header.data.record.texture) {
            ++votes[*contents].first;
        } else if (contents && isSolid(*contents) && texture < map.textures.size() &&
                   !isSkyOrTool(map.textures[texture])) {
            ++votes[*contents].second;
        }
    }
    if (votes.empty()) {
        header.filing.contents = solidContentsOf(map);
        return;
    }
    header.filing.contents =
        std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; })->first;
}

std::uint32_t solidContentsOf(const OpenedMap& map) {
    return std::ranges::count(map.collision->grid.contents, retailSolid.set) > 0 ? retailSolid.set : solidBit;
}

void requireRoomForHeaders(const MapState& state, std::size_t added) {
    const std::uint32_t version = state.opened().lumps().version;
    if (const std::size_t most = mostHeaders(bevelWidthOf(version)); state.headerCount() + added > most) {
        fail("a version {} map has a limit of {} TriColl headers", version, most);
    }
}

void requireRoomForContents(const MapState& state, std::uint32_t contents) {
    // A run of inserts must not look at every edit before it.
    const std::vector<std::uint32_t>& stored = state.opened().collision->grid.contents;
    const auto hasPlaceIn = [&](const std::vector<std::uint32_t>& masks) {
        return static_cast<std::size_t>(std::ranges::find(masks, contents) - masks.begin()) <
               mostContentsMasks;
    };
    if (!(std::ranges::count(stored, contents) > 0 ? hasPlaceIn(stored)
                                                   : hasPlaceIn(contentsMasksOf(state)))) {
        fail("a map has a limit of {} different contents", mostContentsMasks);
    }
}

std::vector<std::uint32_t> contentsMasksOf(const MapState& state) {
    const std::vector<std::uint32_t>& stored = state.opened().collision->grid.contents;
    std::vector<std::uint32_t> masks(stored.begin(),
                                     stored.begin() + std::min(stored.size(), mostContentsMasks));
    const auto add = [&](const Filing& filing) {
        if (filing.contents && std::ranges::count(masks, *filing.contents) == 0) {
            masks.push_back(*filing.contents);
        }
    };
    for (const std::size_t key : state.editedKeys()) {
        add(state.header(key).filing);
    }
    for (const std::size_t key : state.editedBrushKeys()) {
        add(state.brushes().exists(key) ? state.brushes()[key].filing : Filing());
    }
    return masks;
}

} // namespace trestle::titanfall
