#include "formats/titanfall/document/shell.h"

#include "core/base/parallel.h"
#include "formats/titanfall/document/scene_nodes.h"

namespace trestle::titanfall {
namespace {

Shell shellOfTexture(std::span<const Texture> textures, std::int64_t number) {
    const std::string name = plainName(textureName(textures, number));
    if (name.empty()) {
        return Shell::None;
    }
    // Community maps set no sky flag, and take their tool textures from Quake's and Half-Life's editors.
    if (MeshRecord{.flags = textures[number].flags}.isSky() || name.starts_with("skybox/") ||
        name.starts_with("tools/toolsskybox")) {
        return Shell::Sky;
    }
    return isToolTexture(name) || name.starts_with("common/") || name == "null" ? Shell::Tool : Shell::None;
}

/// A brush is a wall if any face is one, and otherwise sky if any face is.
Shell shellOfFaces(const std::vector<Shell>& faces) {
    return faces.empty() || std::ranges::count(faces, Shell::None) > 0 ? Shell::None
                                                                       : std::ranges::max(faces);
}

/// The compiler of community maps writes one texture number on nearly every side of every brush.
bool sidesNameTextures(const OpenedMap& map) {
    std::map<int, std::size_t> counts;
    std::size_t sides = 0;
    std::size_t most = 0;
    for (const Brush& brush : map.brushes) {
        for (const int texture : brush.sideTextures) {
            ++sides;
            most = std::max(most, ++counts[texture]);
        }
    }
    return 20 * most < 19 * sides;
}

/// What the meshes that are drawn on the brush's own faces are.
std::vector<Shell> shellsDrawnOn(const Node& brush, std::span<const Node> meshes,
                                 const TriangleIndex& drawn) {
    constexpr float margin = 1;
    const Box bounds(brush.bounds().min().array() - margin, brush.bounds().max().array() + margin);
    std::vector<Shell> shells;
    for (const TriangleIndex::Entry& face : worldFacesOf(brush)) {
        const Vector3 normal = areaNormalOf(face.corners).normalized();
        const Ray inwards{middleOf(face.corners) + margin * normal, -normal};
        // Of overlapping meshes the most hidden counts, so that a wall flush with the sky does not expose it.
        std::optional<Shell> found;
        drawn.along(inwards, 2 * margin, [&](std::uint32_t mesh, const TriangleIndex::Entry& entry) {
            if (bounds.contains(boundsOf(entry.corners)) && areaNormalOf(entry.corners).dot(normal) > 0 &&
                intersect(inwards, entry.corners).value_or(INFINITY) <= 2 * margin) {
                found = std::max(found.value_or(Shell::None), meshes[mesh].shell);
            }
        });
        if (found) {
            shells.push_back(*found);
        }
    }
    return shells;
}

} // namespace

Shell shellOfMesh(const OpenedMap& map, const MeshRecord& mesh) {
    if (map.isTrigger(mesh.model)) {
        return Shell::Tool;
    }
    return mesh.isSky() ? Shell::Sky : shellOfTexture(map.textures, mesh.texture);
}

Shell shellOfHeader(const MapState& state, std::size_t key) {
    // What the user has just made must not vanish.
    const bool isNew = key >= state.opened().headers.size();
    return isNew ? Shell::None : shellOfTexture(state.textures(), state.header(key).data.record.texture);
}

Shell shellOfBrush(const MapState& state, std::size_t key) {
    return key < state.brushes().openedCount() ? brushNodeOf(state.opened(), key).shell : Shell::None;
}

void markShellBrushes(const OpenedMap& map, std::span<const Node> meshes, std::span<Node> brushes) {
    const bool bySides = sidesNameTextures(map);
    std::vector<Box> bounds;
    std::ranges::transform(bySides ? meshes.first(0) : meshes, std::back_inserter(bounds), &Node::bounds);
    const TriangleIndex drawn(bounds, [meshes](std::size_t mesh) { return worldFacesOf(meshes[mesh]); });
    parallelFor(brushes.size(), [&](std::size_t number) {
        Node& node = brushes[number];
        if (!node.model) {
            return;
        }
        std::vector<Shell> faces = shellsDrawnOn(node, meshes, drawn);
        if (faces.empty() && !bySides) {
            faces.push_back(Shell::Tool);
        } else if (faces.empty()) {
            // The sides of the box that have no face can name any texture.
            for (const BrushFace& face : facesOf(map.brushes[number])) {
                faces.push_back(shellOfTexture(map.textures, map.brushes[number].sideTextures[face.side]));
            }
        }
        node.shell = map.isTrigger(map.brushFilings[number].model) ? Shell::Tool : shellOfFaces(faces);
    });
}

} // namespace trestle::titanfall
