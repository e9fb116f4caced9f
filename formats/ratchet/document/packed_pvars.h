#pragma once

#include "core/objects/packed_object.h"
#include "formats/ratchet/level/moby_edits.h"

// Mobys and pvars as they travel through the clipboard and the recovery journal.
namespace trestle::ratchet {

void appendPackedPvar(Bytes& bytes, const std::optional<PackedPvar>& packed);
std::optional<PackedPvar> readPackedPvar(PackedReader& reader);

Bytes packWholeMoby(const PackedMoby& moby);
/// Release 0.1 packed only a moby's pose.
bool isWholeMoby(ByteView packed);
PackedMoby unpackWholeMoby(ByteView packed);

} // namespace trestle::ratchet
