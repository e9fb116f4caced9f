#pragma once

#include "formats/ratchet/document/object_set.h"

// The collision as a Document shows it: blocks, whose parts are the faces.
namespace trestle::ratchet {

const ObjectSet& collisionObjects();
const ObjectSet& collisionFaceObjects();

/// Of a tie.
Property collisionFacesProperty();

FaceRef refOfHandle(Handle face);
Handle faceHandle(FaceRef face);
/// The row of the tie that the face goes with, or noOwner.
std::int32_t ownerRowOf(const LevelState& state, FaceRef ref);

} // namespace trestle::ratchet
