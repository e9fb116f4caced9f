#include "formats/titanfall/derive/node_fit.h"
#include "formats/titanfall/document/kinds.h"
#include "formats/titanfall/edit/header_edits.h"

namespace trestle::titanfall {
namespace {

Property ownerProperty() {
    return readOnly(
        "header", PropertyType::Link, "The header that it is part of",
        [](const MapDocument&, Handle part) -> Value { return handleOf(kind::tricoll, part.key); });
}

/// As a save would write it, with its bevel count.
TriangleWord savedWord(const MapDocument& map, Handle triangle) {
    return map.collision()->table.headers[map.state().numberOf(triangle.key)].word(triangle.part);
}

Value cornerLinks(const MapDocument& map, Handle triangle) {
    List links;
    for (const std::uint32_t vertex : map.data(triangle).word(triangle.part).corners()) {
        const bool exists = vertex < map.data(triangle).vertexCount();
        links.push_back(exists ? Value(handleOf(kind::vertex, triangle.key, vertex))
                               : Value(fmt::format("missing: vertex {}", vertex)));
    }
    return links;
}

Value worldCorners(const MapDocument& map, Handle triangle) {
    const std::optional<Triangle> corners = map.data(triangle).corners(triangle.part);
    if (!corners) {
        return {};
    }
    const Triangle inWorld = placed(map.state().placementOf(triangle.key), *corners);
    return List(inWorld.begin(), inWorld.end());
}

Value worldNormal(const MapDocument& map, Handle triangle) {
    const std::optional<Triangle> corners = map.data(triangle).corners(triangle.part);
    return corners ? Value(Vector3(map.state().placementOf(triangle.key).linear() *
                                   frontNormal(*corners).cast<float>()))
                   : Value();
}

Value nodesAbove(const MapDocument& map, Handle part) {
    List links;
    for (Handle node = map.parent(part); node.kind == kind::node; node = map.parent(node)) {
        links.insert(links.begin(), node);
    }
    return links;
}

Value trianglesBelow(const MapDocument& map, Handle node) {
    List links;
    map.data(node).tree().forTrianglesBelow(node.part, [&](std::size_t triangle) {
        links.emplace_back(handleOf(kind::triangle, node.key, triangle));
    });
    return links;
}

Value nodeMeasure(const MapDocument& map, Handle node, Vector3d TurnedBox::*measure) {
    const TriColl& data = map.data(node);
    return data.hasNodeSpace() ? Value(Vector3((data.nodeBox(node.part).*measure).cast<float>())) : Value();
}

Value nodeTurn(const MapDocument& map, Handle node) {
    const TurnedBox box = unpackBox(map.data(node).packedNode(node.part));
    return static_cast<float>(std::atan2(0 - box.sin, box.cos) / radiansPerDegree);
}

Value rawNode(const MapDocument& map, Handle node) {
    const PackedBox raw = map.data(node).packedNode(node.part);
    return List(raw.begin(), raw.end());
}

Value vertexPosition(const MapDocument& map, Handle vertex) {
    return finiteOrNull(map.state().placementOf(vertex.key) * map.data(vertex).vertex(vertex.part));
}

void setVertexPosition(MapDocument& map, Handle vertex, const Value& position) {
    moveVertices(map.edit(), vertex.key, {{vertex.part, position.as<Vector3>().cast<double>()}});
}

Value trianglesAt(const MapDocument& map, Handle vertex) {
    List links;
    for (std::size_t triangle = 0; triangle < map.data(vertex).triangleCount(); ++triangle) {
        if (std::ranges::count(map.data(vertex).word(triangle).corners(), vertex.part) > 0) {
            links.emplace_back(handleOf(kind::triangle, vertex.key, triangle));
        }
    }
    return links;
}

} // namespace

Kind triangleKind() {
    using enum PropertyType;
    return {
        .name = "triangle",
        .title = "Triangles",
        .properties =
            {
                ownerProperty(),
                readOnly("material", Text, "The name of its header's texture",
                         [](const MapDocument& map, Handle triangle) -> Value {
                             return textureName(map.state().textures(), map.data(triangle).record.texture);
                         }),
                readOnly("vertices", Table, "Its corners, clockwise from the solid side", cornerLinks),
                readOnly("normal", Vector, "The side that is solid; a ray from behind passes through",
                         worldNormal),
                readOnly("bevel_count", Integer, "Bits 24 to 27: how many bevels it has, or 15 for a chain",
                         [](const MapDocument& map, Handle triangle) -> Value {
                             return savedWord(map, triangle).bevelCount();
                         }),
                readOnly("lowest_corner", Integer, "Bits 28 and 29: the corner that is lowest in Z",
                         [](const MapDocument& map, Handle triangle) -> Value {
                             return map.data(triangle).word(triangle.part).lowestCorner();
                         }),
                readOnly("highest_corner", Integer, "From bit 30: the corner that is highest in Z",
                         [](const MapDocument& map, Handle triangle) -> Value {
                             return map.data(triangle).word(triangle.part).highestCorner();
                         }),
                readOnly("bit_31", Flag, "Not understood",
                         [](const MapDocument& map, Handle triangle) -> Value {
                             return map.data(triangle).word(triangle.part).bits >> 31 != 0;
                         }),
                readOnly("word", Integer, "Its corners and flag bits, as they are stored",
                         [](const MapDocument& map, Handle triangle) -> Value {
                             return savedWord(map, triangle).bits;
                         }),
                asDetail(readOnly("corners", Table, "Where its corners are in the world", worldCorners)),
                asDetail(readOnly("nodes", Table,
                                  "The boxes that a query must touch to reach it, from the root",
                                  nodesAbove)),
                asDetail(readOnly("bevels", Table,
                                  "The triangles whose planes trim it when a hull sweeps past",
                                  [](const MapDocument& map, Handle triangle) -> Value {
                                      return bevelLinks(map.state(), *map.collision(), triangle);
                                  })),
            },
        .ownerKind = kind::tricoll};
}

Kind nodeKind() {
    using enum PropertyType;
    Property turn = readOnly("turn", Number, "Of its box about Z", nodeTurn);
    turn.unit = "°";
    return {
        .name = "node",
        .title = "Nodes",
        .properties =
            {
                ownerProperty(),
                readOnly("depth", Integer, "0 for the four roots",
                         [](const MapDocument&, Handle node) -> Value { return NodeTree::depth(node.part); }),
                readOnly("centre", Vector, "Of its box, in world units",
                         [](const MapDocument& map, Handle node) {
                             return nodeMeasure(map, node, &TurnedBox::centre);
                         }),
                readOnly("extents", Vector, "Half the size of its box, in world units",
                         [](const MapDocument& map, Handle node) {
                             return nodeMeasure(map, node, &TurnedBox::extents);
                         }),
                turn,
                readOnly("tightness", Number, "1 if the box is no larger than its triangles need",
                         [](const MapDocument& map, Handle node) -> Value {
                             return tightnessOf(map.data(node), node.part);
                         }),
                asDetail(readOnly("raw", Table, "Its eight numbers, as they are stored", rawNode)),
                asDetail(readOnly("nodes", Table, "The nodes above it, from the root", nodesAbove)),
                asDetail(readOnly("triangles", Table, "The triangles below it", trianglesBelow)),
            },
        .ownerKind = kind::tricoll};
}

Kind vertexKind() {
    using enum PropertyType;
    return {
        .name = "vertex",
        .title = "Vertices",
        .properties =
            {
                ownerProperty(),
                settable(withRole(PropertyRole::Position,
                                  readOnly("position", Vector,
                                           "In the world; moving it leaves the visible meshes alone",
                                           vertexPosition)),
                         setVertexPosition),
                asDetail(readOnly("triangles", Table, "The triangles that have it as a corner", trianglesAt)),
            },
        .ownerKind = kind::tricoll,
        .transformable = true};
}

} // namespace trestle::titanfall
