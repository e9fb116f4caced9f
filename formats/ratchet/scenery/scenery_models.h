#pragma once

#include "formats/ratchet/codec/lighting.h"
#include "formats/ratchet/codec/sky.h"
#include "formats/ratchet/codec/terrain.h"

#include <functional>

namespace trestle::ratchet {

/// The image for a strip's texture number, or null.
using ImageLookup = std::function<std::shared_ptr<const Image>(std::int32_t)>;

std::shared_ptr<const Model> terrainModel(const TerrainFragment& fragment, std::string name,
                                          const std::vector<LightSet>& lights, const ImageLookup& imageOf);
std::shared_ptr<const Model> shrubModel(const StripMesh& shrub, std::string name, const ImageLookup& imageOf);
std::shared_ptr<const Model> skyShellModel(const std::vector<SkyCluster>& shell, std::string name,
                                           const ImageLookup& imageOf);

/// Stands for a moby that has no mesh: a pedestal with a nose along X.
std::shared_ptr<const Model> mobyMarker();

} // namespace trestle::ratchet
