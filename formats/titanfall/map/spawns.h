#pragma once

#include "formats/titanfall/codec/entities.h"

namespace trestle::titanfall {

/// What stands at a spawn, about its origin. Unset for anything else: dropships and drop pods start in the
/// air, often far outside the map.
inline std::optional<Box> spawnHullOf(const Entity& entity) {
    const std::string_view name = entity.value("classname");
    if (name.starts_with("info_spawnpoint_titan")) {
        return Box(Vector3(-60, -60, 0), Vector3(60, 60, 235));
    }
    if (name.starts_with("info_spawnpoint_human") || name == "info_player_start") {
        return Box(Vector3(-16, -16, 0), Vector3(16, 16, 72));
    }
    return std::nullopt;
}

} // namespace trestle::titanfall
