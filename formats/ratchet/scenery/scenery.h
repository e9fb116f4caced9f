#pragma once

#include "formats/ratchet/codec/visibility_grid.h"
#include "formats/ratchet/level/opened_level.h"

namespace trestle::ratchet {

struct ShrubAsset {
    /// Null if the class is damaged. Its vertices name palette entries by their normal.
    std::shared_ptr<const Model> model;
    std::vector<Vector3> normals;
};

struct TerrainPiece {
    /// In world space, and lit.
    std::shared_ptr<const Model> model;
    /// Negative if it has no occlusion record.
    int visibilityBit = -1;
};

/// What a level shows as it was opened. A part that is damaged is left out, and is a problem.
struct Scenery {
    /// The core's, and then that of a sequel's further chunks.
    std::vector<TerrainPiece> terrain;
    /// In drawing order.
    std::vector<std::shared_ptr<const Model>> skyShells;
    /// Has each of the core's shrub entries.
    std::map<std::int32_t, ShrubAsset> shrubClasses;
    std::shared_ptr<const VisibilityGrid> visibility;
    std::vector<Problem> problems;
    /// A class that is missing here, or null, has no mesh that can be drawn.
    std::map<std::int32_t, std::shared_ptr<const Model>> mobyClasses = {};
};

Scenery decodeScenery(const OpenedLevel& level);
/// Its light is part of its models, so other lights than the level's own mean decoding it again.
std::vector<TerrainPiece> terrainUnder(const OpenedLevel& level, const std::vector<LightSet>& lights);

} // namespace trestle::ratchet
