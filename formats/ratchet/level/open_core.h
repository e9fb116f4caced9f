#pragma once

#include "formats/ratchet/level/opened_level.h"

namespace trestle::ratchet {

OpenedCore openCore(ByteView levelData);

} // namespace trestle::ratchet
