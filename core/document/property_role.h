#pragma once

#include "core/document/kind.h"

namespace trestle {

/// Never PropertyRole::ByName.
PropertyRole roleOf(const Property& property);

/// The kind's first property with that role, or null.
const Property* findRole(const Kind& kind, PropertyRole role);

} // namespace trestle
