#include "formats/titanfall/document/object_kinds.h"

namespace trestle::titanfall {
namespace {

std::string nameOfLump(const MapDocument& /*map*/, Handle object) {
    return std::string(lumpName(object.key));
}

bool hasLump(const MapDocument& map, std::uint32_t index) {
    return map.opened().files.directory.lumps.at(index).length > 0 ||
           map.opened().files.externalLumps.contains(index) || !map.opened().lumps()[index].empty();
}

const LumpEntry& entryOf(const MapDocument& map, Handle object) {
    return map.opened().files.directory.lumps.at(object.key);
}

Value lumpSize(const MapDocument& map, Handle object) {
    const std::size_t size = map.opened().lumps()[object.key].size();
    return size == 0 && map.opened().files.isLost(object.key) ? entryOf(map, object).length : size;
}

Value lumpSource(const MapDocument& map, Handle object) {
    if (map.opened().files.isLost(object.key)) {
        return "missing";
    }
    return map.opened().files.externalLumps.contains(object.key) ? "bsp_lump" : "inner";
}

Keys changedLumps(const MapDocument& map, const MapDocument& before) {
    Keys changed;
    for (std::uint32_t index = 0; &map.opened() != &before.opened() && index < lump::count; ++index) {
        if (map.opened().lumps()[index] != before.opened().lumps()[index]) {
            changed.push_back(index);
        }
    }
    return changed;
}

} // namespace

ObjectKind kinds::lumps() {
    using enum PropertyType;
    KeyScheme keys = countedKeys([](const MapDocument&) { return lump::count; }, hasLump);
    keys.changed = changedLumps;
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
             .tabular = true,
             .rawPayload = true},
        .keys = keys,
        .isResource = true,
        .caption = nameOfLump,
        .pack =
            [](const MapDocument& map, Handle object) {
                return map.withEntityLump(map.collision()->lumpsToSave())[object.key].copy();
            },
        .insert =
            [](MapDocument& map, ByteView bytes, Handle replaces) {
                if (!replaces || replaces.key >= lump::count) {
                    fail("a lump can only replace another");
                }
                map.replaceLump(replaces.key, bytes);
                return replaces;
            }};
}

} // namespace trestle::titanfall
