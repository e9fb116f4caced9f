#pragma once

#include "core/scene/overlay.h"
#include "formats/titanfall/map/map_state.h"

namespace trestle::titanfall {

/// A spawn's hull, a trigger's shape, a model, or a marker.
Node entityNode(const MapState& state, std::uint32_t key);
/// A line for each link.
Node linksNode(const EntityTable& entities);
/// The links from and to one entity.
Overlay linksOverlay(const EntityTable& entities, std::uint32_t key);
std::vector<LegendEntry> entityLegend();

} // namespace trestle::titanfall
