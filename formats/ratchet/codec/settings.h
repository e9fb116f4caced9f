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

/// For a sequel's level that has chunks. A place is in chunk 1 if it is in front of the first plane, else in
/// chunk 2 if it is in front of the second, else in chunk 0. Empty if the settings hold no usable plane.
std::vector<Eigen::Hyperplane<float, 3>> readChunkPlanes(const ByteReader& section);

} // namespace trestle::ratchet
