#include "formats/totem/level/handles.h"

namespace trestle::totem {

Handle handleOf(const LevelState& state, FileIndex file) {
    if (state.isNode(file)) {
        return {nodeKind, file};
    }
    return {state.isSurface(file) ? surfaceKind : fileKind, file};
}

std::uint32_t countParts(const LevelState& state, FileIndex owner, std::uint32_t partKind) {
    if (partKind == pointKind || partKind == patchKind) {
        const SurfaceTables& tables = state.surface(owner).tables();
        return static_cast<std::uint32_t>(partKind == pointKind ? tables.points.size() : tables.looks.size());
    }
    std::uint32_t count = 0;
    for (const FileIndex surface : state.catalog().drawnBy(owner).surfaces) {
        count += countParts(state, surface, partKind == gripKind ? pointKind : patchKind);
    }
    return count;
}

Handle surfacePartOf(const LevelState& state, Handle part) {
    if (part.kind != gripKind && part.kind != faceKind) {
        return part;
    }
    const std::uint32_t kind = part.kind == gripKind ? pointKind : patchKind;
    std::uint32_t number = part.part;
    for (const FileIndex surface : state.catalog().drawnBy(part.key).surfaces) {
        const std::uint32_t count = countParts(state, surface, kind);
        if (number < count) {
            return {kind, surface, number};
        }
        number -= count;
    }
    abortOnBrokenContract("the part exists");
}

Handle nodePartOf(const LevelState& state, FileIndex node, Handle surfacePart) {
    Handle part{surfacePart.kind == pointKind ? gripKind : faceKind, node, surfacePart.part};
    for (const FileIndex surface : state.catalog().drawnBy(node).surfaces) {
        if (surface == surfacePart.key) {
            return part;
        }
        part.part += countParts(state, surface, surfacePart.kind);
    }
    abortOnBrokenContract("the node draws the surface");
}

} // namespace trestle::totem
