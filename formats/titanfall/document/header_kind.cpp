#include "core/base/orientation.h"
#include "formats/titanfall/document/kinds.h"
#include "formats/titanfall/edit/header_edits.h"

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

Property textureProperty() {
    Property texture = settable(readOnly("texture", PropertyType::Integer,
                                         "The material, which decides sounds and impact effects",
                                         [](const MapDocument& map, Handle header) -> Value {
                                             return map.data(header).record.texture;
                                         }),
                                [](MapDocument& map, Handle header, const Value& value) {
                                    HeaderRecord& record = map.edit().change(header.key).data.record;
                                    record.texture = value.as<std::int64_t>();
                                    record.textureFlags = map.state().textures().at(record.texture).flags;
                                });
    texture.choices = [](const Document& document) {
        const std::vector<Texture>& textures = static_cast<const MapDocument&>(document).state().textures();
        std::vector<Choice> choices;
        for (std::int64_t number = 0; number < std::ssize(textures); ++number) {
            choices.push_back({number, textures[number].name});
        }
        return choices;
    };
    return texture;
}

Property flagsProperty() {
    Property flags = settable(readOnly("flags", PropertyType::Integer,
                                       "0 in every known map; other values are not understood",
                                       [](const MapDocument& map, Handle header) -> Value {
                                           return map.data(header).record.flags;
                                       }),
                              [](MapDocument& map, Handle header, const Value& value) {
                                  map.edit().change(header.key).data.record.flags = value.as<std::int64_t>();
                              });
    flags.minimum = 0;
    flags.maximum = UINT16_MAX;
    return flags;
}

Property contentsProperty() {
    return settable(
        asContents(readOnly("contents", PropertyType::Bits, "What it stops; kept in the collision grid",
                            [](const MapDocument& map, Handle header) {
                                return valueOrNull(map.state().header(header.key).filing.contents);
                            })),
        [](MapDocument& map, Handle header, const Value& value) {
            setContents(map.edit(), header.key, value.as<std::int64_t>());
        });
}

Property originProperty() {
    return settable(readOnly("origin", PropertyType::Vector,
                             "Of the nodes' space, p × scale + origin; it moves no triangle",
                             [](const MapDocument& map, Handle header) {
                                 return finiteOrNull(map.data(header).record.origin);
                             }),
                    [](MapDocument& map, Handle header, const Value& value) {
                        setNodeOrigin(map.edit(), header.key, value.as<Vector3>());
                    });
}

Property scaleProperty() {
    return settable(readOnly("scale", PropertyType::Number, "Of the nodes' space; it resizes no triangle",
                             [](const MapDocument& map, Handle header) {
                                 return finiteOrNull(map.data(header).record.scale);
                             }),
                    [](MapDocument& map, Handle header, const Value& value) {
                        setNodeScale(map.edit(), header.key, value.as<float>());
                    });
}

Vector3 worldPosition(const MapDocument& map, Handle header) {
    return map.frame(header).value_or(Affine::Identity()).translation();
}

Property positionProperty() {
    return settable(withRole(PropertyRole::Position,
                             readOnly("position", PropertyType::Vector,
                                      "The middle of its triangles in the world; setting it moves them",
                                      [](const MapDocument& map, Handle header) -> Value {
                                          return worldPosition(map, header);
                                      })),
                    [](MapDocument& map, Handle header, const Value& value) {
                        const Vector3d offset =
                            value.as<Vector3>().cast<double>() - worldPosition(map, header).cast<double>();
                        transformHeader(map.edit(), header.key, translationBy(offset));
                    });
}

} // namespace

Kind headerKind() {
    using enum PropertyType;
    return {.name = "tricoll",
            .title = "TriColl headers",
            .properties =
                {
                    readOnly("triangles", Integer, "How many triangles it has",
                             [](const MapDocument& map, Handle header) -> Value {
                                 return map.data(header).record.triangleCount;
                             }),
                    readOnly("vertices", Integer, "How many vertices it has",
                             [](const MapDocument& map, Handle header) -> Value {
                                 return map.data(header).record.vertexCount;
                             }),
                    readOnly("nodes", Integer, "How many node boxes it has: none for up to three triangles",
                             [](const MapDocument& map, Handle header) -> Value {
                                 return NodeTree(map.data(header).record.triangleCount).size();
                             }),
                    textureProperty(),
                    readOnly("material", Text, "The name of its texture",
                             [](const MapDocument& map, Handle header) -> Value {
                                 return textureName(map.state().textures(), map.data(header).record.texture);
                             }),
                    readOnly("texture_flags", Integer, "The low 16 bits of its texture's flags",
                             [](const MapDocument& map, Handle header) -> Value {
                                 return map.data(header).record.textureFlags;
                             }),
                    flagsProperty(),
                    contentsProperty(),
                    readOnly("model", Integer, "The model that it moves with; 0 is the world",
                             [](const MapDocument& map, Handle header) -> Value {
                                 return map.state().header(header.key).filing.model.value_or(0);
                             }),
                    positionProperty(),
                    originProperty(),
                    scaleProperty(),
                    asDetail(readOnly("runs", Table, "Where its records lie in the lumps", runTable)),
                    asDetail(readOnly("node_boxes", Table,
                                      "Each node's box in world units, and the triangles below it",
                                      nodeBoxTable)),
                    asDetail(readOnly("bevels", Table,
                                      "For each triangle, those whose planes trim it when a hull sweeps past",
                                      bevelTable)),
                },
            .transformable = true,
            .copyable = true,
            .hasInnerTree = true};
}

} // namespace trestle::titanfall
