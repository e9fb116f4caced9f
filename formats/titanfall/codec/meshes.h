#pragma once

#include "core/scene/model.h"
#include "formats/titanfall/codec/lumps.h"

// What the game draws.
namespace trestle::titanfall {

struct MeshRecord {
    std::uint32_t firstIndex = 0;
    std::uint16_t triangles = 0;
    std::uint16_t materialSort = 0;
    std::uint32_t flags = 0;
    /// The model whose range of meshes holds it; 0 is the world.
    std::uint32_t model = 0;
    /// Of its material sort; -1 if that is missing.
    int texture = -1;
    /// It repeats other meshes' indices more often than a real map could.
    bool excessive = false;

    bool isSky() const { return (flags & 0x6) != 0; }
};

std::vector<MeshRecord> readMeshRecords(const Lumps& lumps);

/// Counter-clockwise, in its model's space, and without a material. Throws an Error if it is damaged.
Mesh readMesh(const Lumps& lumps, const MeshRecord& record);
/// The same, with texture coordinates.
Mesh readMeshWithUvs(const Lumps& lumps, const MeshRecord& record);
/// Throws what readMesh() would, at a small part of its cost.
void requireSoundMesh(const Lumps& lumps, const MeshRecord& record);

/// For each entry of lump 0x03, whether anything that is drawn may point at it.
std::vector<bool> drawnVertices(const Lumps& lumps);

} // namespace trestle::titanfall
