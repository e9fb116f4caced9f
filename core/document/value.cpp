#include "core/document/value.h"

#include <algorithm>

namespace trestle {

// Out of line, because the variant's members are slow to compile and Field is incomplete in the class.
Value::Value() = default;
Value::Value(const Value& other) = default;
Value::Value(Value&& other) noexcept = default;
Value& Value::operator=(const Value& other) = default;
Value& Value::operator=(Value&& other) noexcept = default;
Value::~Value() = default;

Value::Value(bool flag) : variant_(std::in_place_type<bool>, flag) {}
Value::Value(std::int64_t integer) : variant_(std::in_place_type<std::int64_t>, integer) {}
Value::Value(float number) : variant_(std::in_place_type<float>, number) {}
Value::Value(const Vector3& vector) : variant_(std::in_place_type<Vector3>, vector) {}
Value::Value(std::string text) : variant_(std::move(text)) {}
Value::Value(const char* text) : variant_(std::string(text)) {}
Value::Value(Handle link) : variant_(std::in_place_type<Handle>, link) {}
Value::Value(Colors colors) : variant_(std::in_place_type<Colors>, std::move(colors)) {}
Value::Value(List list) : variant_(std::in_place_type<List>, std::move(list)) {}
Value::Value(Record record) : variant_(std::in_place_type<Record>, std::move(record)) {}

std::optional<double> Value::number() const {
    if (const auto* integer = getIf<std::int64_t>()) {
        return static_cast<double>(*integer);
    }
    if (const auto* real = getIf<float>()) {
        return *real;
    }
    return std::nullopt;
}

bool Value::operator==(const Value& other) const {
    return variant_ == other.variant_;
}

const Value* findField(const Record& record, std::string_view name) {
    const auto field = std::ranges::find(record, name, &Field::name);
    return field == record.end() ? nullptr : &field->value;
}

} // namespace trestle
