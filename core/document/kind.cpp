#include "core/document/kind.h"

#include "core/base/error.h"
#include "core/base/text.h"

#include <algorithm>

namespace trestle {

Property asDetail(Property property) {
    property.detail = true;
    return property;
}

Property inGroup(std::string group, Property property) {
    property.group = std::move(group);
    return property;
}

Property asRaw(Property property) {
    property.raw = true;
    return property;
}

Property withRole(PropertyRole role, Property property) {
    property.role = role;
    return property;
}

std::vector<Kind> withPathSeparator(char separator, std::vector<Kind> kinds) {
    for (Kind& kind : kinds) {
        kind.pathSeparator = separator;
        for (Property& property : kind.properties) {
            property.pathSeparator = separator;
        }
    }
    return kinds;
}

const Property* Kind::findProperty(std::string_view propertyName) const {
    const auto found = std::ranges::find(properties, propertyName, &Property::name);
    return found == properties.end() ? nullptr : &*found;
}

const Property& Kind::property(std::string_view propertyName) const {
    if (const Property* found = findProperty(propertyName)) {
        return *found;
    }
    std::vector<std::string_view> names;
    names.reserve(properties.size());
    for (const Property& known : properties) {
        names.push_back(known.name);
    }
    fail("{} has no property \"{}\"; it has {}", withArticle(name), propertyName, fmt::join(names, ", "));
}

} // namespace trestle
