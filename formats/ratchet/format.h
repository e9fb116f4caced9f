#pragma once

#include "core/document/format.h"

namespace trestle::ratchet {

/// Discs, level files and loose tie classes of the first Ratchet & Clank.
const Format& format();

} // namespace trestle::ratchet
