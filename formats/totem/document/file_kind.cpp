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
                     makeProperty("chunk", PropertyType::Integer,
                                  "The chunk that held it when the archive was opened",
                                  [](const LevelState& state, Handle file) {
                                      return state.opened().archive.entries[file.key].chunk;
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
             .identity = "id"},
        .keys = fileKeys(fileKind),
        // Putting a payload back drops the edits of its node or surface.
        .isResource = true,
        .caption = typeOfFile,
        .classNode = meshNodeOfFile,
        .curvedNode = curvedNodeOf,
        .picture =
            [](const LevelState& state, Handle file) {
                return imageOf(state.asset(file.key), state.opened().shortName(file.key));
            },
        .pack =
            [](const ArchiveDocument& archive, Handle file) {
                const ByteView payload = savedPayload(archive, file);
                return Bytes(payload.begin(), payload.end());
            },
        .insert =
            [](LevelState& state, ByteView packed, Handle file) {
                replacePayload(state, file.key, packed);
                return file;
            }};
}

} // namespace trestle::totem
