#pragma once

#include "formats/ratchet/codec/game.h"

#include <string>

namespace trestle::ratchet {

/// By the number in the level's header. Only RAC1's are known.
std::string levelName(Game game, int number);

/// What support for the game rests on; empty for RAC1, whose layouts were measured on retail discs.
std::string cautionFor(Game game);

} // namespace trestle::ratchet
