#pragma once

#include "core/io/byte_reader.h"
#include "core/scene/scene.h"

namespace trestle::ratchet {

/// What the gameplay's settings say of the level's look. Each is not set if the level does without.
struct LevelSettings {
    std::optional<Color> background;
    std::optional<Fog> fog;
};

LevelSettings readLevelSettings(const ByteReader& section);

} // namespace trestle::ratchet
