#pragma once

#include "tests/formats/titanfall/map_support.h"

namespace trestle::titanfall {

/// A community map by its name, or null if TRESTLE_PUBLIC_SAMPLES lacks it.
inline MapSnapshot openPublicMap(const QString& name) {
    const std::string stem = name.toStdString();
    const std::optional<Path> path = publicSamplePath(
        name == "mp_crossfire" ? stem + ".bsp" : fmt::format("mods/{0}/mod/maps/{0}.bsp", stem));
    return path ? openMap(*path) : nullptr;
}

} // namespace trestle::titanfall
