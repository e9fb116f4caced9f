#pragma once

#include "formats/ratchet/codec/game.h"

#include <string>

namespace trestle::ratchet {

/// By the number in the level's header. The second and third games cannot be told apart by it.
std::string levelName(Game game, int number);
/// `format` is as in Summary, which tells them apart on a disc.
std::string levelName(std::string_view format, Game game, int number);

/// What support for the game rests on; empty for RAC1, whose layouts were measured on retail discs.
std::string cautionFor(Game game);

} // namespace trestle::ratchet
