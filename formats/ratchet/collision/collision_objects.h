#pragma once

#include "formats/ratchet/document/object_set.h"

// The collision as a Document shows it: blocks, whose parts are the faces.
namespace trestle::ratchet {

const ObjectSet& collisionObjects();
const ObjectSet& collisionFaceObjects();

/// Of a tie.
Property collisionFacesProperty();

Handle collisionFacePart(const LevelState& state, Handle object, std::uint32_t triangle);
/// For a tie, the faces that will go with it; for a face, itself.
Overlay collisionOverlay(const LevelState& state, Handle object, const OverlayOptions& options);
OverlayChoice collisionOverlayChoice();
std::vector<FaceAttribute> collisionAttributes();
std::vector<float> collisionValues(const LevelState& state, std::string_view attribute, const Node& node);
Trace traceCollision(const LevelState& state, const Ray& ray);
/// To give the selected faces to the selected tie, and to take them from their ties.
std::vector<EditOffer> ownershipOffers(const LevelState& state, std::span<const Handle> selection);

} // namespace trestle::ratchet
