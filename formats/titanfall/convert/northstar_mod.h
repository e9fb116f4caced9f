#pragma once

#include "core/document/output.h"
#include "formats/titanfall/codec/map_files.h"

namespace trestle::titanfall {

/// What is left empty stays as the mod has it. A new mod gets its folder's name and version 1.0.0.
struct ModIdentity {
    std::string name;
    std::string version;
};

/// Writes a Titanfall 2 map into a mod's folder, and keeps what else is there. The report's last section
/// says how to play it.
Report exportNorthstarMod(const MapFiles& opened, const Lumps& lumps, const Path& folder,
                          const ModIdentity& identity);

/// The same with no name or version, and only that last section.
Report::Section writeNorthstarMod(const MapFiles& opened, const Lumps& lumps, const Path& folder);

} // namespace trestle::titanfall
