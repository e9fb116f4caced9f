#include "core/base/text.h"
#include "core/objects/packed_object.h"
#include "formats/ratchet/document/object_kinds.h"
#include "formats/ratchet/import/class_edits.h"
#include "formats/ratchet/level/level_textures.h"

namespace trestle::ratchet {
namespace {

constexpr std::string_view textureTag = "Ratchet texture";

std::uint32_t keyOfTexture(TextureId id) {
    return static_cast<std::uint32_t>(id.table) << 16 | id.number;
}

TextureId textureOfKey(std::uint32_t key) {
    return {static_cast<TextureTable>(key >> 16), static_cast<std::uint16_t>(key)};
}

bool isTextureKey(std::uint32_t key) {
    return key >> 16 < textureTables.size();
}

std::string textOfTexture(const LevelState& state, TextureId id) {
    const std::vector<TextureId> all = texturesOf(state, id.table);
    return fmt::format("{}.{}", nameOfTable(id.table), std::ranges::find(all, id) - all.begin());
}

Keys changedTextures(const LevelState& state, const LevelState& before) {
    Keys keys;
    if (state.textures().isSameAs(before.textures())) {
        return keys;
    }
    TextureEdits::Map both = state.textures().all();
    both.insert(before.textures().all().begin(), before.textures().all().end());
    for (const auto& [id, texture] : both) {
        if (state.textures().all().contains(id) != before.textures().all().contains(id) ||
            state.textures().replacementOf(id) != before.textures().replacementOf(id)) {
            keys.push_back(keyOfTexture(id));
        }
    }
    return keys;
}

KeyScheme textureKeys() {
    return {.all =
                [](const LevelState& state) {
                    Keys keys;
                    for (const TextureTable table : textureTables) {
                        std::ranges::transform(texturesOf(state, table), std::back_inserter(keys),
                                               keyOfTexture);
                    }
                    return keys;
                },
            .has =
                [](const LevelState& state, std::uint32_t key) {
                    return isTextureKey(key) && std::ranges::count(texturesOf(state, textureOfKey(key).table),
                                                                   textureOfKey(key)) > 0;
                },
            .changed = changedTextures,
            .text = [](const LevelState& state,
                       std::uint32_t key) { return textOfTexture(state, textureOfKey(key)); },
            .find = [](const LevelState& state, std::string_view text) -> std::optional<std::uint32_t> {
                for (const TextureTable table : textureTables) {
                    if (const std::string start = fmt::format("{}.", nameOfTable(table));
                        lowerCase(text).starts_with(start)) {
                        const std::vector<TextureId> all = texturesOf(state, table);
                        const std::optional<std::uint32_t> number =
                            parseNumberBelow(text.substr(start.size()), all.size());
                        return number ? std::optional(keyOfTexture(all[*number])) : std::nullopt;
                    }
                }
                return std::nullopt;
            }};
}

List classesOfTexture(const LevelState& state, Handle object) {
    const TextureId id = textureOfKey(object.key);
    const std::uint32_t kind = id.table == TextureTable::Tie     ? tieClassKind
                               : id.table == TextureTable::Shrub ? shrubClassKind
                                                                 : mobyClassKind;
    List links;
    for (const std::int32_t number : classesUsing(state, id)) {
        links.emplace_back(Handle{kind, static_cast<std::uint32_t>(number)});
    }
    return links;
}

List texturesWithItsPixels(const LevelState& state, Handle object) {
    const TextureId id = textureOfKey(object.key);
    List links;
    for (const TextureId other :
         id.isAdded() ? std::vector<TextureId>() : texturesSharingPixels(state.opened(), id)) {
        if (other != id && std::ranges::count(texturesOf(state, other.table), other) > 0) {
            links.emplace_back(Handle{textureKind, keyOfTexture(other)});
        }
    }
    return links;
}

std::vector<Property> textureProperties() {
    using enum PropertyType;
    const auto ofPicture = [](const char* name, PropertyType type, const char* help,
                              Value (*read)(const TextureAsset&)) {
        return makeProperty(name, type, help, [read](const LevelState& state, Handle object) {
            const SharedTexture texture = textureAt(state, textureOfKey(object.key));
            return texture ? read(*texture) : Value();
        });
    };
    return {ofPicture("width", Integer, "In pixels",
                      [](const TextureAsset& asset) { return Value(asset.texture().width); }),
            ofPicture("height", Integer, "In pixels",
                      [](const TextureAsset& asset) { return Value(asset.texture().height); }),
            withRole(PropertyRole::PlacementCount,
                     makeProperty("users", Integer,
                                  "How many classes use it. The terrain, or the code of mobys, counts as one",
                                  [](const LevelState& state, Handle object) {
                                      const TextureId id = textureOfKey(object.key);
                                      const bool isKept =
                                          id.table == TextureTable::Terrain || id.table == TextureTable::Moby;
                                      return std::max<std::size_t>(classesUsing(state, id).size(),
                                                                   isKept ? 1 : 0);
                                  })),
            withRole(PropertyRole::Field,
                     makeProperty("classes", Table, "The classes that use it", classesOfTexture)),
            withRole(PropertyRole::Field,
                     asDetail(makeProperty("same_pixels", Table, "The textures that change with it",
                                           texturesWithItsPixels))),
            ofPicture("checksum", Text, "Of its pixels and its palette", [](const TextureAsset& asset) {
                Bytes bytes = writePalette(asset.texture().palette);
                append(bytes, asset.plain().indices);
                return Value(fmt::format("{:08x}", checksum(bytes)));
            })};
}

Bytes packTextureObject(const SharedTexture& texture) {
    if (!texture) {
        fail("the texture is damaged");
    }
    Bytes packed = startPacked(textureTag);
    append(packed, packTexture(texture));
    return packed;
}

/// One that a class has brought is a part of that class, until the level is saved and opened again.
void replaceAddedTexture(LevelState& state, TextureId id, const SharedTexture& picture) {
    const SharedTexture old = textureAt(state, id);
    if (!old) {
        fail("the level has no such texture");
    }
    for (const std::int32_t number : classesUsing(state, id)) {
        if (id.table == TextureTable::Tie) {
            PackedClass packed = wholeClass(state, number);
            std::ranges::replace(packed.textures, old, picture);
            putClass(state, number, std::move(packed));
        } else {
            WholeShrubClass whole = *state.shrubClasses().added(number);
            std::ranges::replace(whole.textures, old, picture);
            whole.lazyModel.reset();
            ShrubClasses::Edited edited = state.shrubClasses().edited();
            edited[number] = std::make_shared<const WholeShrubClass>(std::move(whole));
            state.shrubClasses().setEdited(std::move(edited));
        }
    }
}

Handle insertTexture(LevelState& state, ByteView packed, Handle replaces) {
    if (!replaces || !isTextureKey(replaces.key)) {
        fail("a texture can only replace another; a new one comes with a class");
    }
    const TextureId id = textureOfKey(replaces.key);
    const SharedTexture picture =
        unpackTexture(bodyOfPacked(packed, textureTag, "texture").bytes(), nameOfTable(id.table));
    if (!picture) {
        fail("the picture is empty");
    }
    if (!id.isAdded()) {
        replaceTexture(state, id, picture->texture());
    } else if (!areTexturesAlike(picture, textureAt(state, id))) {
        replaceAddedTexture(state, id, picture);
    }
    return replaces;
}

} // namespace

ObjectKind kinds::textures() {
    const auto textureOf = [](const LevelState& state, Handle object) {
        return textureAt(state, textureOfKey(object.key));
    };
    return {.description = {.name = "texture",
                            .title = "Textures",
                            .properties = textureProperties(),
                            .tabular = true,
                            .identity = "id",
                            .isTexture = true,
                            .packPicture =
                                [](const Document& level, Handle object, const Image& picture) {
                                    return packTextureObject(textureFromPicture(
                                        stateOf(level), textureOfKey(object.key), picture));
                                }},
            .keys = textureKeys(),
            .isResource = true,
            .caption =
                [textureOf](const LevelState& state, Handle object) {
                    const SharedTexture texture = textureOf(state, object);
                    return texture
                               ? fmt::format("{} × {}", texture->texture().width, texture->texture().height)
                               : "damaged";
                },
            .picture =
                [textureOf](const LevelState& state, Handle object) {
                    const SharedTexture texture = textureOf(state, object);
                    return texture ? texture->image() : nullptr;
                },
            .pack = [textureOf](const LevelState& state,
                                Handle object) { return packTextureObject(textureOf(state, object)); },
            .insert = insertTexture,
            .remove = forEachObject(
                [](LevelState& state, Handle object) { removeTexture(state, textureOfKey(object.key)); })};
}

} // namespace trestle::ratchet
