#pragma once

#include "core/view/stage.h"

// The sky and the fog, as far as they suit an editor's camera.
namespace trestle {

/// A sky layer is on, and the view has perspective.
bool showsSky(const Stage& stage, const Camera& camera);

/// The level's own background. It goes with the sky, if the level has one.
std::optional<Color> backgroundFor(const Stage& stage, const Camera& camera);

/// The game's fog for a camera in the level. It lifts as the camera leaves the level, which it would
/// otherwise blot out, and an orthographic view has none.
std::optional<Fog> fogFor(const Stage& stage, const Camera& camera);

} // namespace trestle
