#include "formats/totem/document/kinds.h"

#include "formats/totem/codec/limits.h"

namespace trestle::totem {

Property stateProperty(const char* name, PropertyType type, const char* help, StateGetter get,
                       StateSetter set) {
    Property property{.name = name, .type = type, .help = help};
    property.get = [get = std::move(get)](const Document& document, Handle object) {
        return get(stateOf(document), object);
    };
    if (set) {
        property.set = [set = std::move(set)](Document& document, Handle object, const Value& value) {
            set(stateToChange(document), object, value);
        };
    }
    if (type == PropertyType::Vector || type == PropertyType::Numbers) {
        property.minimum = -maxCoordinate;
        property.maximum = maxCoordinate;
    }
    return property;
}

} // namespace trestle::totem
