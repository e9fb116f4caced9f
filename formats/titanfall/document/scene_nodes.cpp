#include "formats/titanfall/document/scene_nodes.h"

#include "core/base/color_set.h"
#include "core/base/parallel.h"
#include "core/view/face_style.h"
#include "formats/titanfall/assets/asset_library.h"
#include "formats/titanfall/document/entity_nodes.h"
#include "formats/titanfall/document/map_assets.h"
#include "formats/titanfall/document/overlay_shapes.h"
#include "formats/titanfall/document/shell.h"
#include "formats/titanfall/map/spawns.h"

namespace trestle::titanfall {
namespace {

Material materialOf(const OpenedMap& map, int texture) {
    const std::string name = textureName(map.textures, texture);
    return {.name = name, .color = flatColorOf(name)};
}

std::shared_ptr<const Model> modelOf(std::string name, std::vector<Mesh> meshes) {
    Model model{std::move(name), {Lod()}};
    model.lods.front().meshes = std::move(meshes);
    return model.lods.front().triangleCount() == 0 ? nullptr : finishModel(std::move(model));
}

std::shared_ptr<const Model> modelOf(std::string name, Mesh mesh) {
    std::vector<Mesh> meshes;
    meshes.push_back(std::move(mesh));
    return modelOf(std::move(name), std::move(meshes));
}

Node meshNode(const OpenedMap& map, std::size_t number) {
    const MeshRecord& record = map.meshes[number];
    const Shell shell = shellOfMesh(map, record);
    Node node{.object = handleOf(kind::mesh, number),
              .layer = shell == Shell::None ? layer::world : layer::sky,
              .transform = map.placementOf(record.model),
              .shell = shell};
    try {
        Mesh mesh = readMesh(map.lumps(), record);
        mesh.material = materialOf(map, record.texture);
        node.model = modelOf("mesh", std::move(mesh));
    } catch (const Error&) {
        // The checks report it.
        node.model = nullptr;
    }
    return node;
}

std::shared_ptr<const Model> brushModel(const OpenedMap& map, const Brush& brush) {
    std::map<int, Mesh> byTexture;
    for (const BrushFace& face : facesOf(brush)) {
        Mesh& mesh = byTexture[brush.sideTextures[face.side]];
        const auto first = static_cast<std::uint32_t>(mesh.positions.size());
        mesh.positions.insert(mesh.positions.end(), face.corners.begin(), face.corners.end());
        for (std::uint32_t corner = 2; corner < face.corners.size(); ++corner) {
            mesh.indices.insert(mesh.indices.end(), {first, first + corner - 1, first + corner});
        }
    }
    std::vector<Mesh> meshes;
    for (auto& [texture, mesh] : byTexture) {
        mesh.material = materialOf(map, texture);
        meshes.push_back(std::move(mesh));
    }
    return modelOf("brush", std::move(meshes));
}

Node brushNode(const OpenedMap& map, std::size_t number) {
    return {.object = handleOf(kind::brush, number),
            .layer = layer::brushes,
            .model = brushModel(map, map.brushes[number]),
            .transform = map.placementOf(map.brushFilings[number].model),
            .solid = map.isSolidBrush(number)};
}

} // namespace

const std::vector<Layer>& mapLayers() {
    static const std::vector<Layer> layers{
        {.name = "world",
         .title = "World meshes",
         .precedence = 1,
         .oneSided = true,
         .legend = repeatingColorsNote("World meshes by material")},
        {.name = "sky",
         .title = "Sky and tool surfaces",
         .shownAtFirst = false,
         .precedence = 1,
         .partOf = "world",
         .oneSided = true,
         .showsShell = true},
        {.name = "brushes",
         .title = "Brushes",
         .shownAtFirst = false,
         .precedence = 2,
         .oneSided = true,
         .marksBacks = true,
         .legend = repeatingColorsNote("Brushes by material")},
        {.name = "tricoll",
         .title = "TriColl",
         .precedence = 3,
         .oneSided = true,
         .marksBacks = true,
         .legend = repeatingColorsNote("TriColl by header")},
        {.name = "grid",
         .title = "Collision grid",
         .shownAtFirst = false,
         .aid = true,
         .legend = {{gridCellColor, "Collision grid", LegendEntry::Swatch::Line}}},
        {.name = "props",
         .title = "Props",
         .instanced = true,
         .legend = repeatingColorsNote("Props by material or model")},
        {.name = "entities", .title = "Entities", .aid = true, .legend = entityLegend()},
    };
    return layers;
}

const std::vector<Node>& fixedNodesOf(const OpenedMap& map) {
    return map.fixedNodes.get([&] {
        std::vector<Node> nodes(map.meshes.size() + map.brushes.size());
        parallelFor(nodes.size(), [&](std::size_t place) {
            nodes[place] =
                place < map.meshes.size() ? meshNode(map, place) : brushNode(map, place - map.meshes.size());
        });
        markShellBrushes(map, std::span(nodes).first(map.meshes.size()),
                         std::span(nodes).subspan(map.meshes.size()));
        return nodes;
    });
}

std::vector<Node> levelNodesOf(const OpenedMap& map) {
    std::vector<Node> nodes = fixedNodesOf(map);
    applyTextures(map, nodes);
    for (std::size_t number = 0; number < map.props.props.size(); ++number) {
        if (std::optional<Node> node = propNodeOf(map, number)) {
            nodes.push_back(std::move(*node));
        }
    }
    return nodes;
}

const Node& brushNodeOf(const OpenedMap& map, std::size_t number) {
    return fixedNodesOf(map)[map.meshes.size() + number];
}

std::vector<Vector3> spawnsOf(const OpenedMap& map) {
    constexpr float eyeHeight = 60;
    std::vector<Vector3> spawns;
    for (const MapEntity& listed : map.entities) {
        if (const auto origin = spawnHullOf(listed.entity) ? listed.entity.vector("origin") : std::nullopt) {
            spawns.emplace_back(*origin + eyeHeight * Vector3::UnitZ());
        }
    }
    return spawns;
}

std::vector<TriangleIndex::Entry> worldFacesOf(const Node& node) {
    std::vector<TriangleIndex::Entry> faces;
    for (const Mesh& mesh : node.model->lods.front().meshes) {
        for (std::size_t face = 0; face < mesh.triangleCount(); ++face) {
            faces.push_back({placed(node.transform, mesh.triangle(face))});
        }
    }
    return faces;
}

Mesh meshOf(const TriColl& data) {
    Mesh mesh;
    mesh.indices.reserve(3 * data.triangleCount());
    mesh.positions.assign(data.vertexCount(), Vector3::Zero());
    data.forSoundTriangles([&](std::size_t triangle, const Triangle& positions) {
        const std::array<std::uint32_t, 3> corners = data.word(triangle).corners();
        for (const std::size_t corner : {0, 2, 1}) {
            mesh.indices.push_back(corners.at(corner));
            mesh.positions[corners.at(corner)] = positions.at(corner);
        }
    });
    return mesh;
}

Node headerNode(const MapState& state, std::size_t key) {
    const TriColl& data = state.header(key).data;
    Mesh mesh = meshOf(data);
    mesh.material.name = textureName(state.textures(), data.record.texture);
    return {.object = handleOf(kind::tricoll, key),
            .layer = layer::tricoll,
            .model = modelOf("tricoll", std::move(mesh)),
            .transform = state.placementOf(key),
            .color = calmColor(key),
            .shell = shellOfHeader(state, key),
            .solid = true};
}

Node editedBrushNode(const MapState& state, std::size_t key) {
    const Brush& brush = state.brushes()[key].stored.shape;
    const MapBrush* opened = state.brushes().asOpened(key);
    const bool keepsShape = opened != nullptr && opened->stored.shape == brush;
    return {.object = handleOf(kind::brush, key),
            .layer = layer::brushes,
            .model = keepsShape ? brushNodeOf(state.opened(), key).model : brushModel(state.opened(), brush),
            .transform = state.placementOfBrush(key),
            .shell = shellOfBrush(state, key),
            .solid = state.isSolidBrush(key)};
}

Node gridNode(const GridLayout& layout, float height) {
    if (!layout.isUsable() || layout.worldCells() == 0) {
        return {.layer = layer::grid};
    }
    constexpr Color color = gridCellColor;
    const auto corner = [&](int column, int row) {
        return Vector3(static_cast<float>(layout.firstColumn + column) * layout.cellSize,
                       static_cast<float>(layout.firstRow + row) * layout.cellSize, height);
    };
    Model model{"grid"};
    for (int column = 0; column <= layout.columns; ++column) {
        model.lines.push_back({corner(column, 0), corner(column, layout.rows), color});
    }
    for (int row = 0; row <= layout.rows; ++row) {
        model.lines.push_back({corner(0, row), corner(layout.columns, row), color});
    }
    return {.layer = layer::grid, .model = finishModel(std::move(model))};
}

} // namespace trestle::titanfall
