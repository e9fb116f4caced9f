#pragma once

#include "core/document/kind.h"

namespace trestle::ratchet {

Kind describeTieClasses();

} // namespace trestle::ratchet
