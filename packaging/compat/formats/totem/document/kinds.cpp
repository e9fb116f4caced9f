#include "formats/totem/document/kinds.h"

#include "formats/totem/document/object_kinds.h"

namespace trestle::totem {

Kind describeNodes() {
    return archiveKindList().descriptions[nodeKind];
}

Kind describeSurfaces() {
    return archiveKindList().descriptions[surfaceKind];
}

Kind describePoints() {
    return archiveKindList().descriptions[pointKind];
}

Kind describePatches() {
    return archiveKindList().descriptions[patchKind];
}

Kind describeGrips() {
    return archiveKindList().descriptions[gripKind];
}

Kind describeFaces() {
    return archiveKindList().descriptions[faceKind];
}

Kind describeFiles() {
    return archiveKindList().descriptions[fileKind];
}

Property stateProperty(const char* name, PropertyType type, const char* help, StateGetter get,
                       StateSetter set) {
    Property property = set ? makeProperty(name, type, help, std::move(get), std::move(set))
                            : makeProperty(name, type, help, std::move(get));
    return type == PropertyType::Vector || type == PropertyType::Numbers ? asCoordinates(property) : property;
}

} // namespace trestle::totem
