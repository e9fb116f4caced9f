#pragma once

#include "formats/ratchet/level/level_state.h"
#include "formats/ratchet/scenery/scenery.h"

namespace trestle::ratchet {

/// An empty node for an empty model.
Node nodeOfModel(std::shared_ptr<const Model> model, std::size_t layer,
                 const Affine& transform = Affine::Identity());
/// With the edits of its textures. Its model is null if the class is damaged, or not in the level.
ShrubAsset shrubAssetOf(const LevelState& state, std::int32_t number);

/// Each is an empty node for a row that does not exist.
Node shrubNode(const LevelState& state, std::size_t row);
Node mobyNode(const LevelState& state, std::size_t row);

/// A class of the level at the origin, under the neutral light.
Node shrubClassNode(const LevelState& state, std::int32_t number);

/// The terrain's, and then the sky's.
std::vector<Node> fixedNodes(const Scenery& scenery);

} // namespace trestle::ratchet
