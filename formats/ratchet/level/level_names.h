#pragma once

#include <string>

namespace trestle::ratchet {

/// By the number in the level's header.
std::string levelName(int number);

} // namespace trestle::ratchet
