#pragma once

#include "core/document/document.h"
#include "formats/ratchet/level/level_state.h"

// What a Document answers about the collision when it is clicked, coloured or probed.
namespace trestle::ratchet {

FaceRef refOfHandle(Handle face);
Handle faceHandle(FaceRef face);
/// The row of the tie that the face goes with, or noOwner.
std::int32_t ownerRowOf(const LevelState& state, FaceRef ref);
std::string faceCaption(const LevelState& state, Handle face);

Handle collisionFacePart(const LevelState& state, Handle object, std::uint32_t triangle);
/// For a tie, the faces that will go with it; for a face, itself.
Overlay collisionOverlay(const LevelState& state, Handle object, const OverlayOptions& options);
OverlayChoice collisionOverlayChoice();
std::vector<FaceAttribute> collisionAttributes();
/// For the layer's own colours.
std::vector<LegendEntry> collisionLegend();
std::vector<float> collisionValues(const LevelState& state, std::string_view attribute, const Node& node);
Trace traceCollision(const LevelState& state, const Ray& ray);
/// To give the selected faces to the selected tie, and to take them from their ties.
std::vector<EditOffer> ownershipOffers(const LevelState& state, std::span<const Handle> selection);

} // namespace trestle::ratchet
