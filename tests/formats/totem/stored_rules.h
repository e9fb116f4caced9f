#pragma once

#include "tests/formats/totem/fixtures.h"

namespace trestle::totem {

/// The first rule of the game that a saved sample breaks, or "". Written apart from the module's own checks,
/// and stricter: bounds must enclose control points.
QString brokenRule(const RawArchive& raw);

/// The same for the links between nodes, the ids in use, and the lists and grids of the WORLD.
QString brokenTreeRule(const RawArchive& raw);

} // namespace trestle::totem
