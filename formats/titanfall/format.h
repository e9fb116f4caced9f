#pragma once

#include "core/document/format.h"

namespace trestle::titanfall {

/// Titanfall and Titanfall 2 maps (rBSP 29 and 37).
const Format& format();

} // namespace trestle::titanfall
