#pragma once

#include "formats/ratchet/level/opened_level.h"

namespace trestle::ratchet {

/// Reads the objects of a copy whose mobys have been read. Damage becomes problems about `what`.
void openObjects(OpenedLevel& level, OpenedGameplay& copy, const std::string& what);
/// Takes out of a second copy what is so unlike the first that it can take no edits, and returns the names.
std::vector<const char*> dropUnlikeObjects(OpenedGameplay& copy, const OpenedGameplay& shown);

} // namespace trestle::ratchet
