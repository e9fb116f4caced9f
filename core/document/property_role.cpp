#include "core/document/property_role.h"

#include <algorithm>

namespace trestle {

PropertyRole roleOf(const Property& property) {
    if (property.role != PropertyRole::ByName) {
        return property.role;
    }
    // Release 0.1 had no roles, and went by these names.
    return property.name == "class"       ? PropertyRole::Class
           : property.name == "position"  ? PropertyRole::Position
           : property.name == "matrix"    ? PropertyRole::Matrix
           : property.name == "instances" ? PropertyRole::PlacementCount
                                          : PropertyRole::None;
}

const Property* findRole(const Kind& kind, PropertyRole role) {
    const auto found = std::ranges::find(kind.properties, role, roleOf);
    return found == kind.properties.end() ? nullptr : &*found;
}

} // namespace trestle
