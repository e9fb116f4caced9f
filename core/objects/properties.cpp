#include "core/objects/properties.h"

#include <cmath>

namespace trestle {
namespace {

/// Null in place of what is not finite.
Value valueOfField(const RecordField& field, ByteView record) {
    const auto numberAt = [&](std::size_t word) {
        return loadUnchecked<float>(&record[field.offset + 4 * word]);
    };
    if (field.type == PropertyType::Vector) {
        const Vector3 vector(numberAt(0), numberAt(1), numberAt(2));
        return vector.allFinite() ? Value(vector) : Value();
    }
    if (field.type == PropertyType::Number) {
        return std::isfinite(numberAt(0)) ? Value(numberAt(0)) : Value();
    }
    return loadUnchecked<std::int32_t>(&record[field.offset]);
}

Bytes recordWithField(const RecordField& field, ByteView old, const Value& value) {
    Bytes record(old.begin(), old.end());
    if (field.type == PropertyType::Vector) {
        for (int axis = 0; axis < 3; ++axis) {
            store<float>(record, field.offset + 4 * axis, value.as<Vector3>()[axis]);
        }
    } else if (field.type == PropertyType::Number) {
        store<float>(record, field.offset, value.as<float>());
    } else {
        store<std::int32_t>(record, field.offset, value.as<std::int64_t>());
    }
    return record;
}

} // namespace

Property withRange(double minimum, double maximum, Property property) {
    property.minimum = minimum;
    property.maximum = maximum;
    return property;
}

Property inDegrees(Property property) {
    property.unit = "°";
    return property;
}

Property withChoices(std::function<std::vector<Choice>(AnyLevel)> choices, Property property) {
    property.choices = std::move(choices);
    return property;
}

std::vector<Property> propertiesOfFields(const std::vector<RecordField>& fields,
                                         const RecordAccess& records) {
    std::vector<Property> properties;
    for (const RecordField& field : fields) {
        const auto get = [=](const Document& level, Handle object) {
            return valueOfField(field, records.read(level, object));
        };
        const auto set = [=](Document& level, Handle object, const Value& value) {
            records.write(level, object, recordWithField(field, records.read(level, object), value));
        };
        properties.push_back(withRange(field.minimum, field.maximum,
                                       makeProperty(field.name, field.type, field.help, get, set)));
    }
    return properties;
}

} // namespace trestle
