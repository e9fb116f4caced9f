#pragma once

#include "core/document/format.h"

namespace trestle::totem {

/// TotemTech archives, by either file of their pair or inside a disc image, and loose SURFACE payloads.
const Format& format();

} // namespace trestle::totem
