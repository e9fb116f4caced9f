#pragma once

#include "formats/ratchet/codec/moby_class.h"
#include "formats/ratchet/scenery/scenery.h"
#include "formats/ratchet/scenery/scenery_models.h"

namespace trestle::ratchet {

class LevelState;

/// Ratchet himself, so the moby of this class is where the player starts.
constexpr std::int32_t playerMobyClass = 0;

/// Null if it has no triangles.
std::shared_ptr<const Model> mobyModel(const MobyMesh& mesh, std::string name, const ImageLookup& imageOf);
void decodeMobyClasses(const OpenedLevel& level, Scenery& scenery);

/// A class of the level at the origin, under the neutral light.
Node mobyClassNode(const LevelState& state, std::int32_t number);
std::vector<Overlay::Label> playerStartLabels(const LevelState& state);

} // namespace trestle::ratchet
