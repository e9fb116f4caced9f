#pragma once

#include "formats/titanfall/document/map_document.h"

// What is drawn over a selected header, and over the part of it that is inspected.
namespace trestle::titanfall {

/// Its boxes by depth.
Overlay headerOverlay(const MapDocument& map, Handle header, const OverlayOptions& options);
/// Each child's box and triangles in a colour of its own.
Overlay nodeOverlay(const MapDocument& map, Handle node, const OverlayOptions& options);
/// With the boxes above it, its bevel neighbours and their planes.
Overlay triangleOverlay(const MapDocument& map, Handle triangle, const OverlayOptions& options);
Overlay vertexOverlay(const MapDocument& map, Handle vertex, const OverlayOptions& options);

} // namespace trestle::titanfall
