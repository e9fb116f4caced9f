#pragma once

#include "formats/ratchet/import/welded_model.h"

namespace trestle::ratchet {

/// Chooses the class's normals, and gives every corner of every LOD the slot of the nearest.
std::array<Short3, lightSlotCount> assignLightSlots(WeldedModel& model);

} // namespace trestle::ratchet
