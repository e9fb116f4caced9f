#include "formats/ratchet/level/level_textures.h"

#include "core/base/text.h"
#include "formats/ratchet/level/texture_plan.h"

namespace trestle::ratchet {
namespace {

std::vector<SharedTexture> addedTexturesOf(const LevelState& state, TextureTable table) {
    return table == TextureTable::Tie     ? state.classes().addedTextures()
           : table == TextureTable::Shrub ? state.shrubClasses().addedTextures()
                                          : std::vector<SharedTexture>();
}

bool isStashedTexture(const OpenedLevel& level, TextureId texture) {
    return texture.table == TextureTable::Moby && stashedMobyTextures(level.core).contains(texture.number);
}

bool isDeletedTexture(const LevelState& state, TextureId texture) {
    // A class that is brought back takes its textures with it.
    return state.textures().all().contains(texture) && !state.textures().replacementOf(texture) &&
           classesUsing(state, texture).empty();
}

} // namespace

const OpenedTextures& OpenedLevel::textures() const {
    return lazyTextures.get([this] {
        OpenedTextures read;
        for (const TextureTable table : textureTables) {
            // Those that something draws are problems already.
            std::vector<Problem> ignored;
            std::vector<SharedTexture>& textures = read[table];
            if (!looseClass) {
                TextureReader reader(core, coreTableOf(table), nameOfTable(table), ignored);
                while (textures.size() < reader.count()) {
                    textures.push_back(reader.get(std::ssize(textures)));
                }
            }
        }
        return read;
    });
}

std::vector<TextureId> texturesOf(const LevelState& state, TextureTable table, bool withDeleted) {
    const std::vector<SharedTexture> added = addedTexturesOf(state, table);
    const TexturePlan plan =
        table == TextureTable::Tie
            ? state.classes().plan()
            : TexturePlan{.keptCount = state.opened().textures().at(table).size(), .appended = added};
    std::vector<TextureId> ids(plan.count(), {table});
    for (std::size_t number = 0; number < plan.keptCount + plan.moved.size(); ++number) {
        ids[number].number = number < plan.keptCount ? number : plan.moved[number - plan.keptCount];
    }
    for (std::size_t place = 0; place < added.size(); ++place) {
        ids[plan.numberOf(added[place])].number = TextureId::firstAdded + place;
    }
    std::erase_if(ids, [&](TextureId id) { return !withDeleted && isDeletedTexture(state, id); });
    return ids;
}

SharedTexture textureAt(const LevelState& state, TextureId texture) {
    if (SharedTexture replacement = state.textures().replacementOf(texture)) {
        return replacement;
    }
    const auto at = [](const std::vector<SharedTexture>& all, std::size_t place) {
        return place < all.size() ? all[place] : nullptr;
    };
    return texture.isAdded()
               ? at(addedTexturesOf(state, texture.table), texture.number - TextureId::firstAdded)
               : at(state.opened().textures().at(texture.table), texture.number);
}

std::vector<std::int32_t> classesUsing(const LevelState& state, TextureId texture) {
    std::vector<std::int32_t> numbers;
    const SharedTexture added = texture.isAdded() ? textureAt(state, texture) : nullptr;
    const auto consider = [&](std::int32_t number, ByteView places, const std::vector<SharedTexture>& own) {
        if (added ? std::ranges::count(own, added) > 0
                  : texture.number != addedTexture && std::ranges::count(places, texture.number) > 0) {
            numbers.push_back(number);
        }
    };
    if (texture.table == TextureTable::Tie) {
        for (const std::int32_t number : state.classes().order()) {
            consider(number, state.findClass(number)->entry.textures, state.findClass(number)->textures);
        }
    } else if (texture.table == TextureTable::Shrub) {
        for (const std::int32_t number : state.shrubClasses().order()) {
            const WholeShrubClass* whole = state.shrubClasses().added(number);
            whole != nullptr ? consider(number, ByteView(whole->entry).subspan(0x10, whole->textures.size()),
                                        whole->textures)
                             : consider(number, state.shrubClasses().asOpened(number)->textures, {});
        }
    } else if (texture.table == TextureTable::Moby) {
        for (const auto& [number, entry] : state.opened().core.mobyEntries) {
            consider(number, entry.textures, {});
        }
    }
    return numbers;
}

std::vector<TextureId> texturesSharingPixels(const OpenedLevel& level, TextureId texture) {
    const SharedTexture& own = level.textures().at(texture.table).at(texture.number);
    std::vector<TextureId> ids;
    for (const auto& [table, textures] : level.textures()) {
        for (std::size_t number = 0; own && number < textures.size(); ++number) {
            const Texture* other = textures[number] ? &textures[number]->texture() : nullptr;
            if (other != nullptr && other->indices.data() == own->texture().indices.data() &&
                other->width == own->texture().width && other->height == own->texture().height) {
                ids.push_back({table, static_cast<std::uint16_t>(number)});
            }
        }
    }
    return ids;
}

SharedTexture textureFromPicture(const LevelState& state, TextureId texture, const Image& picture) {
    SharedTexture old = textureAt(state, texture);
    if (!old) {
        fail("it is damaged, so Trestle cannot tell which bytes are its own");
    }
    if (showsImage(old->plain(), picture)) {
        return old;
    }
    const Texture& size = old->texture();
    const bool keepsSize = isStashedTexture(state.opened(), texture) ||
                           (picture.width == size.width && picture.height == size.height);
    return keepsSize ? encodeTextureAt(picture, size.width, size.height) : encodeTexture(picture);
}

void replaceTexture(LevelState& state, TextureId texture, const Texture& picture) {
    const std::vector<SharedTexture>& table = state.opened().textures().at(texture.table);
    if (texture.number >= table.size() || !table[texture.number]) {
        fail("it is damaged, so Trestle cannot tell which bytes are its own");
    }
    const Texture opened = table[texture.number]->plain();
    const bool keepsSize = picture.width == opened.width && picture.height == opened.height;
    if (!keepsSize &&
        (isStashedTexture(state.opened(), texture) || !std::has_single_bit<unsigned>(picture.width) ||
         !std::has_single_bit<unsigned>(picture.height))) {
        fail("it cannot be {} by {} pixels", picture.width, picture.height);
    }
    const SharedTexture present = state.textures().replacementOf(texture);
    if (present ? sameTexture(present->plain(), picture)
                : !state.textures().all().contains(texture) && sameTexture(opened, picture)) {
        return;
    }
    TextureEdits::Map edits = state.textures().all();
    for (const TextureId id : texturesSharingPixels(state.opened(), texture)) {
        if (id != texture && isDeletedTexture(state, id)) {
            continue;
        }
        if (!sameTexture(opened, picture)) {
            edits[id] = makeTexture(state.opened().textures().at(id.table)[id.number]->image()->name,
                                    picture.width, picture.height, picture.indices, picture.palette);
        } else if (id == texture || present) {
            edits.erase(id);
        }
    }
    state.textures() = TextureEdits(std::move(edits));
}

void removeTexture(LevelState& state, TextureId texture) {
    if (texture.table == TextureTable::Terrain || texture.table == TextureTable::Moby) {
        fail("a {} texture cannot be deleted, because {} its number", nameOfTable(texture.table),
             texture.table == TextureTable::Terrain ? "the terrain's meshes hold"
                                                    : "the level's code may use");
    }
    if (const std::vector<std::int32_t> users = classesUsing(state, texture); !users.empty()) {
        fail("the texture is still used by {} {} {}", nameOfTable(texture.table),
             inflected(users.size(), "class"), fmt::join(users, ", "));
    }
    if (!state.opened().core.problems.empty()) {
        fail("the level's core is damaged, so Trestle cannot tell what uses a texture");
    }
    // One that a class brought has gone with that class.
    if (!texture.isAdded()) {
        TextureEdits::Map edits = state.textures().all();
        edits[texture] = nullptr;
        state.textures() = TextureEdits(std::move(edits));
    }
}

} // namespace trestle::ratchet
