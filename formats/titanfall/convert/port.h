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

/// Must replace nothing if `approve`, which may be unset, throws.
using PortWriter = std::function<void(const Lumps&, const std::function<void()>& approve)>;

/// The same, but it writes while the map is being checked, and starts again if that finds a fault.
Report portWhileChecking(const MapState& state, std::span<const Path> modelFolders, Progress& progress,
                         const PortWriter& write);

} // namespace trestle::titanfall
