#pragma once

#include "core/document/output.h"
#include "formats/titanfall/codec/map_files.h"

namespace trestle::titanfall {

/// Writes a Titanfall 2 map into a mod's folder, and returns how to play it. A mod.json that is there stays.
Report::Section writeNorthstarMod(const MapFiles& opened, const Lumps& lumps, const Path& folder);

} // namespace trestle::titanfall
