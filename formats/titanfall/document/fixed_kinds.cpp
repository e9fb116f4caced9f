#include "core/base/text.h"
#include "formats/titanfall/document/kinds.h"

// The kinds that can be looked at but not edited.
namespace trestle::titanfall {
namespace {

Value brushPlanes(const MapDocument& map, Handle brush) {
    List rows;
    for (const Eigen::Vector4f& plane : map.opened().brushes[brush.key].planes) {
        rows.emplace_back(Record{{"normal", Vector3(plane.head<3>())},
                                 {"distance", plane.w()},
                                 {"cuts", rows.size() < map.opened().brushes[brush.key].cuttingPlanes}});
    }
    return rows;
}

Value entityPairs(const MapDocument& map, Handle entity) {
    List rows;
    for (const auto& [key, value] : map.opened().entities[entity.key].entity.pairs) {
        rows.emplace_back(Record{{"key", printable(key)}, {"value", printable(value)}});
    }
    return rows;
}

Value captionValue(const MapDocument& map, Handle object) {
    return map.caption(object);
}

const Prop& propOf(const MapDocument& map, Handle prop) {
    return map.opened().props.props[prop.key];
}

const LumpEntry& entryOf(const MapDocument& map, Handle object) {
    return map.opened().files.directory.lumps.at(object.key);
}

Value lumpSize(const MapDocument& map, Handle object) {
    const bool external = map.opened().files.externalLumps.contains(object.key);
    return external ? map.opened().lumps()[object.key].size() : entryOf(map, object).length;
}

Value lumpSource(const MapDocument& map, Handle object) {
    if (map.opened().files.isLost(object.key)) {
        return "missing";
    }
    return map.opened().files.externalLumps.contains(object.key) ? "bsp_lump" : "inner";
}

} // namespace

Kind meshKind() {
    using enum PropertyType;
    return {.name = "mesh",
            .title = "World meshes",
            .properties = {
                readOnly("material", Text, "The name of its texture", captionValue),
                readOnly("triangles", Integer, "How many triangles it has",
                         [](const MapDocument& map, Handle mesh) -> Value {
                             return map.opened().meshes[mesh.key].triangles;
                         }),
                readOnly("flags", Integer, "2 and 4 mark sky, 16 translucent, and 0x600 the sort of vertex",
                         [](const MapDocument& map, Handle mesh) -> Value {
                             return map.opened().meshes[mesh.key].flags;
                         }),
                readOnly("model", Integer, "The model that it moves with; 0 is the world",
                         [](const MapDocument& map, Handle mesh) -> Value {
                             return map.opened().meshes[mesh.key].model;
                         }),
            }};
}

Kind brushKind() {
    using enum PropertyType;
    return {.name = "brush",
            .title = "Brushes",
            .properties = {
                readOnly("centre", Vector, "Of its box, in its model's space",
                         [](const MapDocument& map, Handle brush) -> Value {
                             return map.opened().brushes[brush.key].centre;
                         }),
                readOnly("extents", Vector, "Half the size of its box",
                         [](const MapDocument& map, Handle brush) -> Value {
                             return map.opened().brushes[brush.key].extents;
                         }),
                asContents(readOnly("contents", Bits, "What it stops",
                                    [](const MapDocument& map, Handle brush) {
                                        return valueOrNull(map.opened().brushFilings[brush.key].contents);
                                    })),
                readOnly("model", Integer, "The model that it moves with; 0 is the world",
                         [](const MapDocument& map, Handle brush) -> Value {
                             return map.opened().brushFilings[brush.key].model.value_or(0);
                         }),
                asDetail(readOnly("planes", Table,
                                  "The planes that cut its box, and those that only round off sweeps",
                                  brushPlanes)),
            }};
}

Kind propKind() {
    using enum PropertyType;
    return {
        .name = "prop",
        .title = "Static props",
        .properties = {
            readOnly("model", Text, "Its model file, which is not in the map", captionValue),
            readOnly(
                "origin", Vector, "Its place in the world",
                [](const MapDocument& map, Handle prop) { return finiteOrNull(propOf(map, prop).origin()); }),
            readOnly(
                "angles", Vector, "Pitch, yaw and roll, in degrees",
                [](const MapDocument& map, Handle prop) { return finiteOrNull(propOf(map, prop).angles()); }),
            readOnly(
                "scale", Number, "Its size against the model's",
                [](const MapDocument& map, Handle prop) { return finiteOrNull(propOf(map, prop).scale()); }),
            readOnly("solid", Integer, "0 if nothing collides with it",
                     [](const MapDocument& map, Handle prop) -> Value { return propOf(map, prop).solid(); }),
        }};
}

Kind entityKind() {
    using enum PropertyType;
    return {
        .name = "entity",
        .title = "Entities",
        .properties =
            {
                readOnly("classname", Text, "What sort of entity it is", captionValue),
                readOnly("targetname", Text, "The name by which scripts find it",
                         [](const MapDocument& map, Handle entity) -> Value {
                             return printable(map.opened().entities[entity.key].entity.value("targetname"));
                         }),
                readOnly("origin", Vector, "Its place in the world",
                         [](const MapDocument& map, Handle entity) {
                             return valueOrNull(map.opened().entities[entity.key].entity.vector("origin"));
                         }),
                readOnly("partition", Text, "The .ent file that holds it, or bsp for lump 0",
                         [](const MapDocument& map, Handle entity) -> Value {
                             return map.opened().entities[entity.key].partition;
                         }),
                asDetail(readOnly("keys", Table, "All its keys and values", entityPairs)),
            },
        .identity = "targetname"};
}

Kind lumpKind() {
    using enum PropertyType;
    return {
        .name = "lump",
        .title = "Lumps",
        .properties =
            {
                readOnly("index", Integer, "Its place in the directory",
                         [](const MapDocument&, Handle object) -> Value { return object.key; }),
                readOnly("name", Text, "What the community's tools call it", captionValue),
                readOnly("offset", Integer, "Of the inner copy, in the .bsp that was opened",
                         [](const MapDocument& map, Handle object) -> Value {
                             return entryOf(map, object).offset;
                         }),
                readOnly("size", Integer, "In bytes, of the copy that was read", lumpSize),
                readOnly("version", Integer, "Of the lump's own layout",
                         [](const MapDocument& map, Handle object) -> Value {
                             return entryOf(map, object).version;
                         }),
                readOnly("source", Text, "Whether the inner copy or a .bsp_lump file was read", lumpSource),
            },
        .tabular = true};
}

} // namespace trestle::titanfall
