#include "formats/totem/document/kinds.h"

namespace trestle::totem {
namespace {

Property entryName(const char* name, const char* help, Id ArchiveEntry::*field) {
    return stateProperty(name, PropertyType::Text, help,
                         [field](const LevelState& state, Handle file) -> Value {
                             return state.opened().nameOf(state.opened().archive.entries[file.key].*field);
                         });
}

Property savedPayload(const char* name, PropertyType type, const char* help, Value (*describe)(ByteView)) {
    return {.name = name,
            .type = type,
            .help = help,
            .get = getterFor<ArchiveDocument>([describe](const ArchiveDocument& document, Handle file) {
                return describe(document.payloads().of(document.state(), file.key));
            })};
}

} // namespace

Kind describeFiles() {
    return {
        .name = "file",
        .title = "Files",
        .properties =
            {
                entryName("name", "From the name file; without one, the id", &ArchiveEntry::name),
                entryName("type", "What the game reads it as, whatever its name ends in",
                          &ArchiveEntry::type),
                savedPayload("size", PropertyType::Integer, "Of its payload as it would be saved, in bytes",
                             [](ByteView payload) -> Value { return payload.size(); }),
                stateProperty("chunk", PropertyType::Integer,
                              "The chunk that held it when the archive was opened",
                              [](const LevelState& state, Handle file) -> Value {
                                  return state.opened().archive.entries[file.key].chunk;
                              }),
                savedPayload("crc32", PropertyType::Integer, "Of its payload as it would be saved",
                             [](ByteView payload) -> Value { return checksum(payload); }),
                asDetail(entryName("subtype", "Its name again, or a short label", &ArchiveEntry::subtype)),
            },
        .tabular = true,
        .rawPayload = true,
        .identity = "id"};
}

} // namespace trestle::totem
