#pragma once

#include "formats/ratchet/document/object_set.h"
#include "formats/ratchet/level/collision_inspection.h"

// The collision as a Document shows it: blocks, whose parts are the faces.
namespace trestle::ratchet {

const ObjectSet& collisionObjects();
const ObjectSet& collisionFaceObjects();

/// Of a tie.
Property collisionFacesProperty();

} // namespace trestle::ratchet
