#pragma once

#include "core/objects/any_level.h"

namespace trestle {

/// Read-only. `get` takes a level and a handle.
template <typename Get>
Property makeProperty(std::string name, PropertyType type, std::string help, Get get) {
    Property property{.type = type};
    property.name = std::move(name);
    property.help = std::move(help);
    property.get = [get](const Document& level, Handle object) -> Value {
        return get(AnyLevel(level), object);
    };
    return property;
}

/// `set` takes a level, a handle and the new value.
template <typename Get, typename Set>
Property makeProperty(std::string name, PropertyType type, std::string help, Get get, Set set) {
    Property property = makeProperty(std::move(name), type, std::move(help), std::move(get));
    property.set = [set](Document& level, Handle object, const Value& value) {
        set(LevelToChange(level), object, value);
    };
    return property;
}

Property withRange(double minimum, double maximum, Property property);
Property inDegrees(Property property);
Property withChoices(std::function<std::vector<Choice>(AnyLevel)> choices, Property property);

/// A little-endian field of a record: an Integer of 32 bits, a Number or a Vector.
struct RecordField {
    std::string name;
    std::size_t offset = 0;
    PropertyType type = PropertyType::Number;
    std::string help;
    double minimum = 0;
    double maximum = 0;
};

/// Where a kind keeps its objects' records.
struct RecordAccess {
    std::function<ByteView(AnyLevel, Handle)> read;
    std::function<void(LevelToChange, Handle, ByteView)> write;
};

/// Setting one leaves the record's other bytes as they are.
std::vector<Property> propertiesOfFields(const std::vector<RecordField>& fields, const RecordAccess& records);

} // namespace trestle
