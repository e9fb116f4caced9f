#pragma once

#include "ui/properties/property_editors.h"

namespace trestle::ui {

/// A table of the keys and values of any number of objects, whose last row adds a key.
PropertyEditor makePairsTable(const Property& property, const SetElement& set);

} // namespace trestle::ui
