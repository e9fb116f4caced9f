#pragma once

#include "formats/ratchet/collision/collision_inspection.h"
#include "formats/ratchet/document/object_set.h"

// The collision as a Document shows it: blocks, whose parts are the faces.
namespace trestle::ratchet {

const ObjectSet& collisionObjects();
const ObjectSet& collisionFaceObjects();

/// Of a tie.
Property collisionFacesProperty();

} // namespace trestle::ratchet
