#include "core/base/text.h"
#include "formats/titanfall/document/object_kinds.h"

// The kinds that can be looked at but not edited.
namespace trestle::titanfall {
namespace {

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

} // namespace trestle::titanfall
