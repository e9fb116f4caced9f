#include "core/base/text.h"
#include "formats/titanfall/derive/node_fit.h"
#include "formats/titanfall/document/object_kinds.h"
#include "formats/titanfall/document/part_overlays.h"
#include "formats/titanfall/edit/header_edits.h"
#include "formats/titanfall/edit/triangle_edits.h"

namespace trestle::titanfall {
namespace {

Property ownerProperty() {
    return makeProperty("header", PropertyType::Link, "The header that it is part of",
                        [](const MapDocument&, Handle part) { return handleOf(kind::tricoll, part.key); });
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

Handle nodeOrHeader(Handle part, std::optional<std::size_t> node) {
    return node ? handleOf(kind::node, part.key, *node) : handleOf(kind::tricoll, part.key);
}

std::vector<Handle> partsBelow(const MapDocument& map, Handle node) {
    const NodeTree tree = map.data(node).tree();
    std::vector<Handle> parts = partHandles(kind::node, node.key, tree.children(node.part));
    std::ranges::copy(partHandles(kind::triangle, node.key, tree.ownTriangles(node.part)),
                      std::back_inserter(parts));
    return parts;
}

std::string bevelCountInWords(const MapDocument& map, Handle triangle) {
    const std::uint32_t count = savedWord(map, triangle).bevelCount();
    if (count != TriangleWord::chain) {
        return std::to_string(count);
    }
    const std::shared_ptr<const Collision> collision = map.collision();
    return fmt::format("{}, stored as a chain",
                       collision->bevels(map.state().numberOf(triangle.key)).list(triangle.part).size());
}

std::string triangleWordInWords(std::int64_t bits) {
    const TriangleWord word{static_cast<std::uint32_t>(bits)};
    const auto [first, second, third] = word.corners();
    return fmt::format(
        "0x{:08X}: first vertex {}, second +{}, third +{}, bevel count {}{}, lowest corner {}, "
        "highest corner {}, bit 31 {}",
        word.bits, first, second - first, third - first, word.bevelCount(),
        word.bevelCount() == TriangleWord::chain ? " (a chain)" : "", word.lowestCorner(),
        word.highestCorner(), word.bits >> 31 != 0 ? "set" : "clear");
}

std::string rawNodeInWords(const MapDocument& map, Handle node) {
    const PackedBox raw = map.data(node).packedNode(node.part);
    return fmt::format("centre {}, {}, {}; negative cosine {}; extents {}, {}, {}; sine {}", raw[0], raw[1],
                       raw[2], raw[3], raw[4], raw[5], raw[6], raw[7]);
}

std::string tightnessInWords(const MapDocument& map, Handle node) {
    return overhangOf(map.data(node), node.part) > 0
               ? "0: the box is too small"
               : fmt::format("{:.3g}", tightnessOf(map.data(node), node.part));
}

std::string nodeCaption(const MapDocument& map, Handle node) {
    std::size_t count = 0;
    map.data(node).tree().forTrianglesBelow(node.part, [&](std::size_t) { ++count; });
    return counted(count, "triangle") + (overhangOf(map.data(node), node.part) > 0 ? ", too small" : "");
}

void deleteTriangles(MapDocument& map, ObjectKind::Objects triangles) {
    std::map<std::uint32_t, TriangleNumbers> byHeader;
    for (const Handle triangle : triangles) {
        byHeader[triangle.key].insert(triangle.part);
    }
    for (const auto& [key, numbers] : byHeader) {
        removeTriangles(map.edit(), key, numbers);
    }
}

std::vector<Property> triangleProperties() {
    using enum PropertyType;
    return {
        ownerProperty(),
        makeProperty("material", Text, "The name of its header's texture",
                     [](const MapDocument& map, Handle triangle) {
                         return textureName(map.state().textures(), map.data(triangle).record.texture);
                     }),
        makeProperty("vertices", Table, "Its corners, clockwise from the solid side", cornerLinks),
        makeProperty("normal", Vector, "Face normal; a ray from behind passes through", worldNormal),
        inWords(bevelCountInWords, makeProperty("bevel_count", Integer,
                                                "Bits 24 to 27: how many bevels it has, or 15 for a chain",
                                                [](const MapDocument& map, Handle triangle) {
                                                    return savedWord(map, triangle).bevelCount();
                                                })),
        asRaw(makeProperty("lowest_corner", Integer, "Bits 28 and 29: the corner that is lowest in Z",
                           [](const MapDocument& map, Handle triangle) {
                               return map.data(triangle).word(triangle.part).lowestCorner();
                           })),
        asRaw(makeProperty("highest_corner", Integer, "From bit 30: the corner that is highest in Z",
                           [](const MapDocument& map, Handle triangle) {
                               return map.data(triangle).word(triangle.part).highestCorner();
                           })),
        asRaw(makeProperty("bit_31", Flag, "Not understood",
                           [](const MapDocument& map, Handle triangle) {
                               return map.data(triangle).word(triangle.part).bits >> 31 != 0;
                           })),
        asRaw(withValueInWords(triangleWordInWords,
                               makeProperty("word", Integer, "Its corners and flag bits, as they are stored",
                                            [](const MapDocument& map, Handle triangle) {
                                                return savedWord(map, triangle).bits;
                                            }))),
        asDetail(makeProperty("corners", Table, "Where its corners are in the world", worldCorners)),
        inGroup("Collision",
                asDetail(makeProperty("nodes", Table,
                                      "The boxes that a query must touch to reach it, from the root",
                                      nodesAbove))),
        inGroup("Collision",
                asDetail(makeProperty("bevels", Table, "The neighbours whose planes clip it in a hull trace",
                                      [](const MapDocument& map, Handle triangle) {
                                          return bevelLinks(map.state(), *map.collision(), triangle);
                                      }))),
    };
}

std::vector<Property> nodeProperties() {
    using enum PropertyType;
    return {
        ownerProperty(),
        makeProperty("depth", Integer, "Depth in the tree; 0 for the four roots",
                     [](const MapDocument&, Handle node) { return NodeTree::depth(node.part); }),
        inGroup("Box", makeProperty("centre", Vector, "Centre of its box, in world units",
                                    [](const MapDocument& map, Handle node) {
                                        return nodeMeasure(map, node, &TurnedBox::centre);
                                    })),
        inGroup("Box", makeProperty("extents", Vector, "Half the size of its box, in world units",
                                    [](const MapDocument& map, Handle node) {
                                        return nodeMeasure(map, node, &TurnedBox::extents);
                                    })),
        inGroup("Box", inDegrees(makeProperty("turn", Number, "Rotation of its box around Z", nodeTurn))),
        inGroup("Box", inWords(tightnessInWords,
                               makeProperty(
                                   "tightness", Number,
                                   "1 if the box is no larger than its triangles need; 0 if it is too small",
                                   [](const MapDocument& map, Handle node) {
                                       return tightnessOf(map.data(node), node.part);
                                   }))),
        inGroup("Box", makeProperty("overhang", Number,
                                    "How far its triangles reach out of its box, which leaves a hole",
                                    [](const MapDocument& map, Handle node) {
                                        return static_cast<float>(overhangOf(map.data(node), node.part));
                                    })),
        asRaw(inWords(rawNodeInWords, asDetail(makeProperty(
                                          "raw", Table, "Its eight numbers, as they are stored", rawNode)))),
        inGroup("Tree",
                asDetail(makeProperty("nodes", Table, "The nodes above it, from the root", nodesAbove))),
        inGroup("Tree", asDetail(makeProperty("triangles", Table, "The triangles below it", trianglesBelow))),
    };
}

} // namespace

ObjectKind kinds::triangles() {
    return {
        .description = {.name = "triangle",
                        .title = "Triangles",
                        .properties = triangleProperties(),
                        .ownerKind = kind::tricoll,
                        .editNote = collisionOnlyNote,
                        .flippable = true},
        .partCount = [](const MapDocument& map, Handle header) { return map.data(header).triangleCount(); },
        .parent =
            [](const MapDocument& map, Handle triangle) {
                return nodeOrHeader(triangle, map.data(triangle).tree().leafOf(triangle.part));
            },
        .overlay = triangleOverlay,
        .remove = deleteTriangles};
}

ObjectKind kinds::nodes() {
    return {.description = {.name = "node",
                            .title = "Nodes",
                            .properties = nodeProperties(),
                            .ownerKind = kind::tricoll},
            .partCount = [](const MapDocument& map, Handle header) { return map.data(header).nodeCount(); },
            .caption = nodeCaption,
            .parent = [](const MapDocument&,
                         Handle node) { return nodeOrHeader(node, NodeTree::parent(node.part)); },
            .innerParts = partsBelow,
            .overlay = nodeOverlay};
}

ObjectKind kinds::vertices() {
    using enum PropertyType;
    return {
        .description = {.name = "vertex",
                        .title = "Vertices",
                        .properties =
                            {
                                ownerProperty(),
                                withRole(PropertyRole::Position,
                                         makeProperty("position", Vector,
                                                      "World position; visible meshes do not move with it",
                                                      vertexPosition, setVertexPosition)),
                                asDetail(makeProperty("triangles", Table,
                                                      "The triangles that have it as a corner", trianglesAt)),
                            },
                        .ownerKind = kind::tricoll,
                        .editNote = collisionOnlyNote,
                        .meetsOtherParts = true},
        .partCount = [](const MapDocument& map, Handle header) { return map.data(header).vertexCount(); },
        .frame =
            [](const MapDocument& map, Handle vertex) {
                return frameAround(map.state(), vertex.key, Box(map.data(vertex).vertex(vertex.part)));
            },
        .overlay = vertexOverlay,
        .transformedWith = kind::tricoll};
}

} // namespace trestle::titanfall
