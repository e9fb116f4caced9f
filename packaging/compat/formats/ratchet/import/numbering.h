#pragma once

#include "core/base/numbering.h"

namespace trestle::ratchet {

using trestle::Numbering;
using trestle::numberKeys;
using trestle::Numbers;
using trestle::Places;

} // namespace trestle::ratchet
