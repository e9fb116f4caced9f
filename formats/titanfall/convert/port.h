#pragma once

#include "core/document/output.h"
#include "formats/titanfall/map/map_state.h"

namespace trestle::titanfall {

struct PortedMap {
    Lumps lumps;
    Report report;
};

/// A version 29 map as version 37, with the faults fixed where possible. `modelFolders` hold .mdl files.
PortedMap portToTitanfall2(MapState state, std::span<const Path> modelFolders, Progress& progress);

} // namespace trestle::titanfall
