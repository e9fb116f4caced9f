#include "formats/totem/document/object_kinds.h"
#include "formats/totem/level/packing.h"
#include "formats/totem/view/level_scene.h"

namespace trestle::totem {
namespace {

Property entryName(const char* name, const char* help, Id ArchiveEntry::*field) {
    return makeProperty(name, PropertyType::Text, help, [field](const LevelState& state, Handle file) {
        return state.opened().nameOf(state.opened().archive.entries[file.key].*field);
    });
}

ByteView savedPayload(const ArchiveDocument& archive, Handle file) {
    return archive.payloads().of(archive.state(), file.key);
}

std::string typeOfFile(const LevelState& state, Handle file) {
    return state.opened().nameOf(state.opened().archive.entries[file.key].type);
}

std::shared_ptr<const Image> pictureOfFile(const LevelState& state, Handle file) {
    return imageOf(state.asset(file.key), state.opened().shortName(file.key));
}

Bytes packFile(const ArchiveDocument& archive, Handle file) {
    const ByteView payload = savedPayload(archive, file);
    return {payload.begin(), payload.end()};
}

Handle insertFile(LevelState& state, ByteView packed, Handle file) {
    replacePayload(state, file.key, packed);
    return file;
}

Bytes packRepainted(const Document& level, Handle file, const Image& picture) {
    const LevelState& state = stateOf(level);
    const Asset& asset = state.asset(file.key);
    if (asset.as<Bitmap>() == nullptr) {
        fail("a picture can only replace a BITMAP, and {} is not one", state.opened().keys[file.key]);
    }
    const std::shared_ptr<const Image> shown = pictureOfFile(state, file);
    // Paint programs do not keep the colour of what cannot be seen.
    const auto alike = [](Color first, Color second) {
        return first == second || (first.a == 0 && second.a == 0);
    };
    const bool isSame =
        shown && shown->width == picture.width && std::ranges::equal(shown->pixels, picture.pixels, alike);
    return isSame ? Bytes(asset.payload.begin(), asset.payload.end())
                  : withPicture(asset.payload, state.order(), picture);
}

template <typename Number>
Property bitmapField(const char* name, const char* help, Number Bitmap::*field) {
    return makeProperty(name, PropertyType::Integer, help, [field](const LevelState& state, Handle bitmap) {
        return state.asset(bitmap.key).as<Bitmap>()->*field;
    });
}

Value nodesShowing(const LevelState& state, Handle bitmap) {
    const auto shows = [&](Id id) {
        const auto* animation = state.find<MaterialAnim>(id);
        const auto* material = state.find<MaterialRecord>(animation != nullptr ? animation->material : id);
        return material != nullptr && state.opened().find(material->bitmap) == bitmap.key;
    };
    const auto isOnSurface = [&](FileIndex file) {
        const SharedTable<PatchLook>& looks = state.surface(file).tables().looks;
        std::set<Id> ids;
        for (std::size_t patch = 0; patch < looks.size(); ++patch) {
            ids.insert(looks[patch].materialAnim);
        }
        return std::ranges::any_of(ids, shows);
    };
    const auto isOnMesh = [&](FileIndex file) {
        return std::ranges::any_of(state.asset(file).as<MeshRecord>()->materials, shows);
    };
    std::set<std::optional<FileIndex>> resources;
    for (const auto& [resource, drawn] : state.catalog().drawnByResource) {
        if (std::ranges::any_of(drawn.surfaces, isOnSurface) || std::ranges::any_of(drawn.meshes, isOnMesh)) {
            resources.insert(resource);
        }
    }
    List nodes;
    for (const FileIndex node : state.catalog().nodes) {
        if (resources.contains(state.catalog().links[node].resource)) {
            nodes.emplace_back(Handle{nodeKind, node});
        }
    }
    return nodes;
}

std::optional<Node> meshNodeOfFile(const ArchiveDocument& archive, Handle file) {
    const bool isMesh = archive.state().asset(file.key).as<MeshRecord>() != nullptr;
    return isMesh ? std::optional(rigidMeshNode(archive.state(), file.key, archive.finishes()))
                  : std::nullopt;
}

} // namespace

ObjectKind kinds::files() {
    return {
        .description =
            {.name = "file",
             .title = "Files",
             .properties =
                 {
                     entryName("name", "Its name from the name file, or else its ID", &ArchiveEntry::name),
                     makeProperty("type", PropertyType::Text,
                                  "File type, which can differ from its extension", typeOfFile),
                     makeProperty("size", PropertyType::Integer, "Payload size in bytes, with edits",
                                  [](const ArchiveDocument& archive, Handle file) {
                                      return savedPayload(archive, file).size();
                                  }),
                     makeProperty(
                         "chunk", PropertyType::Integer, "The chunk that held it when the archive was opened",
                         [](const LevelState& state, Handle file) {
                             const std::uint32_t chunk = state.opened().archive.entries[file.key].chunk;
                             return chunk != noChunk ? Value(chunk) : Value();
                         }),
                     makeProperty("crc32", PropertyType::Integer, "CRC-32 of the payload, with edits",
                                  [](const ArchiveDocument& archive, Handle file) {
                                      return checksum(savedPayload(archive, file));
                                  }),
                     asDetail(
                         entryName("subtype", "Its name again, or a short label", &ArchiveEntry::subtype)),
                 },
             .tabular = true,
             .rawPayload = true,
             .identity = "id",
             .packPicture = packRepainted},
        .keys = fileKeys(fileKind),
        // Putting a payload back drops the edits of its node or surface.
        .isResource = true,
        .caption = typeOfFile,
        .classNode = meshNodeOfFile,
        .curvedNode = curvedNodeOf,
        .picture = pictureOfFile,
        .pack = packFile,
        .insert = insertFile};
}

ObjectKind kinds::bitmaps() {
    KeyScheme keys = fileKeys(bitmapKind);
    // A change is its file's.
    keys.changed = nullptr;
    return {
        .description =
            {.name = "bitmap",
             .title = "Bitmaps",
             .properties =
                 {
                     bitmapField("width", "In pixels", &Bitmap::width),
                     bitmapField("height", "In pixels", &Bitmap::height),
                     bitmapField(
                         "format",
                         "1 and 2 have 16 and 256 colours; 8 and 10 have 16 bits; 12 and 13 have 32 and 24",
                         &Bitmap::format),
                     asDetail(makeProperty("used_by", PropertyType::Table, "The nodes that show it",
                                           nodesShowing)),
                 },
             .tabular = true,
             .isTexture = true,
             .packPicture = packRepainted},
        .keys = keys,
        .caption =
            [](const LevelState& state, Handle file) {
                const Bitmap& bitmap = *state.asset(file.key).as<Bitmap>();
                return fmt::format("{} × {}", bitmap.width, bitmap.height);
            },
        .picture = pictureOfFile,
        .pack = packFile,
        .insert = insertFile};
}

} // namespace trestle::totem
