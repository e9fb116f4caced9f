#include "formats/totem/document/kinds.h"

#include "formats/totem/document/object_kinds.h"

namespace trestle::totem {

Kind describeNodes() {
    return archiveKinds().descriptions[nodeKind];
}

Kind describeSurfaces() {
    return archiveKinds().descriptions[surfaceKind];
}

Kind describePoints() {
    return archiveKinds().descriptions[pointKind];
}

Kind describePatches() {
    return archiveKinds().descriptions[patchKind];
}

Kind describeGrips() {
    return archiveKinds().descriptions[gripKind];
}

Kind describeFaces() {
    return archiveKinds().descriptions[faceKind];
}

Kind describeFiles() {
    return archiveKinds().descriptions[fileKind];
}

Property stateProperty(const char* name, PropertyType type, const char* help, StateGetter get,
                       StateSetter set) {
    Property property = set ? makeProperty(name, type, help, std::move(get), std::move(set))
                            : makeProperty(name, type, help, std::move(get));
    return type == PropertyType::Vector || type == PropertyType::Numbers ? asCoordinates(property) : property;
}

} // namespace trestle::totem
