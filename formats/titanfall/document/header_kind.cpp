#include "core/base/orientation.h"
#include "core/base/text.h"
#include "core/document/object_id.h"
#include "formats/titanfall/document/object_kinds.h"
#include "formats/titanfall/document/part_overlays.h"
#include "formats/titanfall/document/scene_nodes.h"
#include "formats/titanfall/edit/header_edits.h"
#include "formats/titanfall/edit/header_packing.h"

#include <set>

namespace trestle::titanfall {
namespace {

Value nodeBoxTable(const MapDocument& map, Handle header) {
    const TriColl& data = map.data(header);
    List rows;
    for (std::size_t node = 0; node < data.nodeCount(); ++node) {
        const PackedBox raw = data.packedNode(node);
        const TurnedBox box = data.hasNodeSpace() ? data.nodeBox(node) : unpackBox(raw);
        const auto inWorld = [&](const Vector3d& vector) {
            return data.hasNodeSpace() ? Value(Vector3(vector.cast<float>())) : Value();
        };
        std::vector<std::size_t> triangles;
        data.tree().forTrianglesBelow(node, [&](std::size_t triangle) { triangles.push_back(triangle); });
        std::ranges::sort(triangles);
        rows.emplace_back(Record{{"node", handleOf(kind::node, header.key, node)},
                                 {"depth", NodeTree::depth(node)},
                                 {"centre", inWorld(box.centre)},
                                 {"extents", inWorld(box.extents)},
                                 {"cos", static_cast<float>(box.cos)},
                                 {"sin", static_cast<float>(box.sin)},
                                 {"raw", List(raw.begin(), raw.end())},
                                 {"triangles", List(triangles.begin(), triangles.end())}});
    }
    return rows;
}

Value bevelTable(const MapDocument& map, Handle header) {
    const std::shared_ptr<const Collision> collision = map.collision();
    const TriColl& data = collision->table.headers[map.state().numberOf(header.key)];
    List rows;
    for (std::size_t number = 0; number < data.triangleCount(); ++number) {
        const Handle triangle = handleOf(kind::triangle, header.key, number);
        rows.emplace_back(Record{{"triangle", triangle},
                                 {"chain", data.word(number).bevelCount() == TriangleWord::chain},
                                 {"bevels", bevelLinks(map.state(), *collision, triangle)}});
    }
    return rows;
}

Value runTable(const MapDocument& map, Handle header) {
    const HeaderRecord record = map.collision()->table.headers[map.state().numberOf(header.key)].record;
    return Record{{"first_vertex", record.firstVertex},
                  {"first_triangle", record.firstTriangle},
                  {"first_node", record.firstNode},
                  {"first_bevel_word", record.firstBevelWord},
                  {"bevel_values", record.bevelValueCount}};
}

std::vector<Choice> textureChoices(const MapDocument& map) {
    std::vector<Choice> choices;
    for (const Texture& texture : map.state().textures()) {
        choices.push_back({std::ssize(choices), texture.name});
    }
    return choices;
}

Property textureProperty() {
    return withChoices(
        textureChoices,
        makeProperty(
            "texture", PropertyType::Integer, "The material, which decides sounds and impact effects",
            [](const MapDocument& map, Handle header) { return map.data(header).record.texture; },
            [](MapDocument& map, Handle header, const Value& value) {
                HeaderRecord& record = map.edit().change(header.key).data.record;
                record.texture = value.as<std::int64_t>();
                record.textureFlags = map.state().textures().at(record.texture).flags;
            }));
}

Property flagsProperty() {
    return withRange(0, UINT16_MAX,
                     makeProperty(
                         "flags", PropertyType::Integer,
                         "0 in every known map; other values are not understood",
                         [](const MapDocument& map, Handle header) { return map.data(header).record.flags; },
                         [](MapDocument& map, Handle header, const Value& value) {
                             map.edit().change(header.key).data.record.flags = value.as<std::int64_t>();
                         }));
}

std::string textureFlagsInWords(std::int64_t flags) {
    return fmt::format("0x{:X}{}{}", flags, (flags & 0x6) != 0 ? ", sky" : "",
                       (flags & 0x80) != 0 ? ", not drawn" : "");
}

Property contentsProperty() {
    return asContents(makeProperty(
        "contents", PropertyType::Bits, "Contents flags: what collides with it. Stored in the collision grid",
        [](const MapDocument& map, Handle header) {
            return valueOrNull(map.state().header(header.key).filing.contents);
        },
        [](MapDocument& map, Handle header, const Value& value) {
            setContents(map.edit(), header.key, value.as<std::int64_t>());
        }));
}

Property originProperty() {
    return makeProperty(
        "origin", PropertyType::Vector,
        "Origin of the nodes' space (p × scale + origin); triangles do not move with it",
        [](const MapDocument& map, Handle header) { return finiteOrNull(map.data(header).record.origin); },
        [](MapDocument& map, Handle header, const Value& value) {
            setNodeOrigin(map.edit(), header.key, value.as<Vector3>());
        });
}

Property scaleProperty() {
    return makeProperty(
        "scale", PropertyType::Number, "Scale of the nodes' space; triangles are not scaled with it",
        [](const MapDocument& map, Handle header) { return finiteOrNull(map.data(header).record.scale); },
        [](MapDocument& map, Handle header, const Value& value) {
            setNodeScale(map.edit(), header.key, value.as<float>());
        });
}

Vector3 worldPosition(const MapDocument& map, Handle header) {
    return map.frame(header).value_or(Affine::Identity()).translation();
}

Property positionProperty() {
    return withRole(PropertyRole::Position,
                    makeProperty(
                        "position", PropertyType::Vector,
                        "World centre of its triangles; setting it moves them",
                        [](const MapDocument& map, Handle header) { return worldPosition(map, header); },
                        [](MapDocument& map, Handle header, const Value& value) {
                            const Vector3d offset = value.as<Vector3>().cast<double>() -
                                                    worldPosition(map, header).cast<double>();
                            transformHeader(map.edit(), header.key, translationBy(offset));
                        }));
}

std::string headerCaption(const MapDocument& map, Handle header) {
    const HeaderRecord& record = map.data(header).record;
    return fmt::format("{}, {}", counted(record.triangleCount, "triangle"),
                       textureName(map.state().textures(), record.texture));
}

std::vector<Handle> rootParts(const MapDocument& map, Handle header) {
    const std::vector<Handle> roots = partHandles(kind::node, header.key, map.data(header).tree().roots());
    return roots.empty() ? partHandles(kind::triangle, header.key,
                                       NodeTree::Numbers(0, map.data(header).triangleCount()))
                         : roots;
}

/// The scene leaves out triangles that have no corners.
Handle triangleOfFace(const MapDocument& map, Handle header, std::uint32_t face) {
    Handle part;
    std::size_t faces = 0;
    map.data(header).forSoundTriangles([&](std::size_t triangle, const Triangle&) {
        part = faces++ == face ? handleOf(kind::triangle, header.key, triangle) : part;
    });
    return part;
}

std::vector<Grip> vertexGrips(const MapDocument& map, Handle header) {
    std::vector<Grip> grips;
    for (std::uint32_t index = 0; index < map.data(header).vertexCount(); ++index) {
        const Handle vertex{kind::vertex, header.key, index};
        grips.push_back({vertex, map.frame(vertex).value().translation()});
    }
    return grips;
}

/// Runs `work`, and names the header in any Error that leaves it.
template <typename Work>
auto namingHeader(const Document& document, std::uint32_t key, Work&& work) {
    try {
        return work();
    } catch (const Error& error) {
        throw error.within(idOf(document, handleOf(kind::tricoll, key)));
    }
}

void transformHeadersAndVertices(MapDocument& map, ObjectKind::Objects selection,
                                 const Eigen::Affine3d& change) {
    std::set<std::uint32_t> headers;
    std::map<std::uint32_t, std::map<std::uint32_t, Vector3d>> vertices;
    for (const Handle object : selection) {
        if (object.kind == kind::tricoll) {
            headers.insert(object.key);
        } else {
            vertices[object.key][object.part] =
                change * (map.state().placementOf(object.key).cast<double>() *
                          map.data(object).vertex(object.part).cast<double>());
        }
    }
    for (const std::uint32_t key : headers) {
        namingHeader(map, key, [&] { transformHeader(map.edit(), key, change); });
    }
    for (const auto& moved : vertices) {
        // A vertex that is selected with its header moves once.
        if (!headers.contains(moved.first)) {
            namingHeader(map, moved.first, [&] { moveVertices(map.edit(), moved.first, moved.second); });
        }
    }
}

Handle pasteHeader(MapDocument& map, ByteView packed, Handle replaces) {
    const Handle header = handleOf(kind::tricoll, replaces ? replaces.key : map.state().headers().size());
    insertHeader(map.edit(), header.key, packed);
    return header;
}

Handle copyHeader(MapDocument& map, Handle header) {
    return {kind::tricoll,
            namingHeader(map, header.key, [&] { return duplicateHeader(map.edit(), header.key); })};
}

void deleteHeaders(MapDocument& map, ObjectKind::Objects headers) {
    Keys keys;
    std::ranges::transform(headers, std::back_inserter(keys), &Handle::key);
    removeHeaders(map.edit(), keys);
}

Kind describeHeaders() {
    using enum PropertyType;
    return {
        .name = "tricoll",
        .title = "TriColl headers",
        .properties =
            {
                makeProperty("triangles", Integer, "How many triangles it has",
                             [](const MapDocument& map, Handle header) {
                                 return map.data(header).record.triangleCount;
                             }),
                makeProperty("vertices", Integer, "How many vertices it has",
                             [](const MapDocument& map, Handle header) {
                                 return map.data(header).record.vertexCount;
                             }),
                makeProperty("nodes", Integer, "How many node boxes it has: none for up to three triangles",
                             [](const MapDocument& map, Handle header) {
                                 return NodeTree(map.data(header).record.triangleCount).size();
                             }),
                inGroup("Surface", textureProperty()),
                inGroup("Surface", makeProperty("material", Text, "The name of its texture",
                                                [](const MapDocument& map, Handle header) {
                                                    return textureName(map.state().textures(),
                                                                       map.data(header).record.texture);
                                                })),
                asRaw(withValueInWords(textureFlagsInWords,
                                       makeProperty("texture_flags", Integer,
                                                    "The low 16 bits of its texture's flags",
                                                    [](const MapDocument& map, Handle header) {
                                                        return map.data(header).record.textureFlags;
                                                    }))),
                asRaw(flagsProperty()),
                inGroup("Surface", contentsProperty()),
                inGroup("Placement", modelProperty([](const MapDocument& map, Handle header) {
                            return map.state().header(header.key).filing.model.value_or(0);
                        })),
                inGroup("Placement", positionProperty()),
                asRaw(originProperty()),
                asRaw(scaleProperty()),
                asRaw(asDetail(makeProperty("runs", Table, "Its ranges of records in the lumps", runTable))),
                inGroup("Tables",
                        asDetail(makeProperty("node_boxes", Table,
                                              "Each node's box in world units, and the triangles below it",
                                              nodeBoxTable))),
                inGroup("Tables",
                        asDetail(makeProperty(
                            "bevels", Table,
                            "For each triangle, the neighbours whose planes clip it in a hull trace",
                            bevelTable))),
            },
        .editNote = collisionOnlyNote,
        .flippable = true};
}

} // namespace

ObjectKind kinds::headers() {
    return {.description = describeHeaders(),
            .keys = rowKeys([](const MapDocument& map) -> auto& { return map.state().headerTable(); }),
            .caption = headerCaption,
            .innerParts = rootParts,
            .frame =
                [](const MapDocument& map, Handle header) {
                    return frameAround(map.state(), header.key, map.data(header).bounds());
                },
            .sceneNode = [](const MapDocument& map,
                            Handle header) { return headerNode(map.state(), header.key); },
            .facePart = triangleOfFace,
            .overlay = headerOverlay,
            .grips = vertexGrips,
            .pack = [](const MapDocument& map,
                       Handle header) { return packHeader(map.state(), map.state().header(header.key)); },
            .insert = pasteHeader,
            .transform = transformHeadersAndVertices,
            .duplicate = copyHeader,
            .remove = deleteHeaders};
}

} // namespace trestle::titanfall
