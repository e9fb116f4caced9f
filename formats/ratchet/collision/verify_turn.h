#pragma once

#include <mutex>

namespace trestle::ratchet {

/// Held for the steps of `verify` that take most memory, so that two levels of a disc do not peak at once.
inline std::mutex verifyTurn;

} // namespace trestle::ratchet
