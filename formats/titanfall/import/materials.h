#pragma once

#include "core/document/import.h"
#include "formats/titanfall/map/map_state.h"

namespace trestle::titanfall {

/// The names that an import offers, each once and the default first.
std::vector<std::string> materialChoices(const MapState& state);

/// A texture for each mesh of the model: the one that was asked for, which the state gains if it is new; or
/// else the map's of the mesh's own name; or else the replaced header's, or the default.
std::vector<std::uint16_t> chooseTextures(MapState& state, const ImportRequest& request,
                                          std::vector<std::string>& warnings);

} // namespace trestle::titanfall
