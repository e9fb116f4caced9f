#pragma once

#include "core/document/kind.h"

namespace trestle::ratchet {

Kind describeTies();
Kind describeTieClasses();

} // namespace trestle::ratchet
