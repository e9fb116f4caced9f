#pragma once

#include "formats/titanfall/codec/brush_table.h"
#include "formats/titanfall/codec/grid.h"

namespace trestle::titanfall {

/// A brush as it is edited. Its key is its number in the opened map, or higher if it is new.
struct MapBrush {
    StoredBrush stored;
    Filing filing;

    bool operator==(const MapBrush&) const = default;
};

} // namespace trestle::titanfall
