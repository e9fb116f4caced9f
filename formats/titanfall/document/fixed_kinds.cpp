#include "core/base/text.h"
#include "formats/titanfall/document/object_kinds.h"

// The kinds that can be looked at but not edited.
namespace trestle::titanfall {
namespace {

Value entityPairs(const MapDocument& map, Handle entity) {
    List rows;
    for (const auto& [key, value] : map.opened().entities[entity.key].entity.pairs) {
        rows.emplace_back(Record{{"key", printable(key)}, {"value", printable(value)}});
    }
    return rows;
}

const Prop& propOf(const MapDocument& map, Handle prop) {
    return map.opened().props.props[prop.key];
}

std::string meshMaterial(const MapDocument& map, Handle mesh) {
    return textureName(map.opened().textures, map.opened().meshes[mesh.key].texture);
}

std::string meshFlagsInWords(std::int64_t flags) {
    constexpr std::array formats{"lit flat", "lit bump", "unlit", "unlit with tangents"};
    return fmt::format("0x{:X}: vertex format {}{}{}", flags, formats.at(flags >> 9 & 3),
                       (flags & 0x6) != 0 ? ", sky" : "", (flags & 0x10) != 0 ? ", translucent" : "");
}

std::string solidityInWords(std::int64_t solid) {
    return solid == 0 ? "No" : fmt::format("Yes (type {})", solid);
}

std::string propModel(const MapDocument& map, Handle prop) {
    return printable(map.opened().props.modelName(propOf(map, prop).model()));
}

std::string entityClass(const MapDocument& map, Handle entity) {
    return printable(map.opened().entities[entity.key].entity.value("classname"));
}

std::optional<Affine> entityFrame(const MapDocument& map, Handle object) {
    const Entity& entity = map.opened().entities[object.key].entity;
    return entity.vector("origin") ? std::optional(entity.placement()) : std::nullopt;
}

std::string nameOfLump(const MapDocument& /*map*/, Handle object) {
    return std::string(lumpName(object.key));
}

bool hasLump(const MapDocument& map, std::uint32_t index) {
    return map.opened().files.directory.lumps.at(index).length > 0 ||
           map.opened().files.externalLumps.contains(index);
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

ObjectKind kinds::meshes() {
    using enum PropertyType;
    return {.description = {.name = "mesh",
                            .title = "World meshes",
                            .properties =
                                {
                                    makeProperty("material", Text, "The name of its texture", meshMaterial),
                                    makeProperty("triangles", Integer, "How many triangles it has",
                                                 [](const MapDocument& map, Handle mesh) {
                                                     return map.opened().meshes[mesh.key].triangles;
                                                 }),
                                    asRaw(withValueInWords(
                                        meshFlagsInWords,
                                        makeProperty(
                                            "flags", Integer,
                                            "2 and 4 mark sky, 16 translucent, and 0x600 the vertex format",
                                            [](const MapDocument& map, Handle mesh) {
                                                return map.opened().meshes[mesh.key].flags;
                                            }))),
                                    modelProperty([](const MapDocument& map, Handle mesh) {
                                        return map.opened().meshes[mesh.key].model;
                                    }),
                                }},
            .keys = countedKeys([](const MapDocument& map) { return map.opened().meshes.size(); }),
            .caption = meshMaterial};
}

ObjectKind kinds::props() {
    using enum PropertyType;
    return {.description = {.name = "prop",
                            .title = "Static props",
                            .properties =
                                {
                                    makeProperty("model", Text, "Its model file, which is not in the map",
                                                 propModel),
                                    inGroup("Placement", makeProperty("origin", Vector, "World position",
                                                 [](const MapDocument& map, Handle prop) {
                                                     return finiteOrNull(propOf(map, prop).origin());
                                                 })),
                                    inGroup("Placement", makeProperty("angles", Vector, "Pitch, yaw and roll, in degrees",
                                                 [](const MapDocument& map, Handle prop) {
                                                     return finiteOrNull(propOf(map, prop).angles());
                                                 })),
                                    inGroup("Placement", makeProperty("scale", Number, "Scale factor",
                                                 [](const MapDocument& map, Handle prop) {
                                                     return finiteOrNull(propOf(map, prop).scale());
                                                 })),
                                    inGroup("Collision", withValueInWords(solidityInWords, makeProperty("solid", Integer, "0 if nothing collides with it",
                                                 [](const MapDocument& map, Handle prop) {
                                                     return propOf(map, prop).solid();
                                                 }))),
                                }},
            .keys = countedKeys([](const MapDocument& map) { return map.opened().props.props.size(); }),
            .caption = propModel,
            .frame = [](const MapDocument& map, Handle prop) { return propOf(map, prop).placement(); }};
}

ObjectKind kinds::entities() {
    using enum PropertyType;
    return {
        .description =
            {.name = "entity",
             .title = "Entities",
             .properties =
                 {
                     makeProperty("classname", Text, "Entity class", entityClass),
                     makeProperty("targetname", Text, "The name that scripts and other entities use for it",
                                  [](const MapDocument& map, Handle entity) {
                                      return printable(
                                          map.opened().entities[entity.key].entity.value("targetname"));
                                  }),
                     makeProperty("origin", Vector, "World position",
                                  [](const MapDocument& map, Handle entity) {
                                      return valueOrNull(
                                          map.opened().entities[entity.key].entity.vector("origin"));
                                  }),
                     makeProperty("partition", Text, "The .ent file that holds it, or bsp for lump 0",
                                  [](const MapDocument& map, Handle entity) {
                                      return map.opened().entities[entity.key].partition;
                                  }),
                     asDetail(makeProperty("keys", Pairs, "All its keys and values", entityPairs)),
                 },
             .identity = "targetname"},
        .keys = countedKeys([](const MapDocument& map) { return map.opened().entities.size(); }),
        .caption = entityClass,
        .frame = entityFrame};
}

ObjectKind kinds::lumps() {
    using enum PropertyType;
    return {
        .description =
            {.name = "lump",
             .title = "Lumps",
             .properties =
                 {
                     makeProperty("index", Integer, "Lump number",
                                  [](const MapDocument&, Handle object) { return object.key; }),
                     makeProperty("name", Text, "Lump name, as in community tools", nameOfLump),
                     makeProperty(
                         "offset", Integer, "Offset of the lump in the .bsp that was opened",
                         [](const MapDocument& map, Handle object) { return entryOf(map, object).offset; }),
                     makeProperty("size", Integer, "Size in bytes of the copy that was read", lumpSize),
                     makeProperty(
                         "version", Integer, "Lump format version",
                         [](const MapDocument& map, Handle object) { return entryOf(map, object).version; }),
                     makeProperty("source", Text,
                                  "Whether it was read from the .bsp or from a .bsp_lump file", lumpSource),
                 },
             .tabular = true},
        .keys = countedKeys([](const MapDocument&) { return lump::count; }, hasLump),
        .caption = nameOfLump};
}

} // namespace trestle::titanfall
