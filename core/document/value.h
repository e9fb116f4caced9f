#pragma once

#include "core/base/color.h"
#include "core/base/math.h"
#include "core/scene/handle.h"

#include <string>
#include <variant>
#include <vector>

namespace trestle {

class Value;
struct Field;
using List = std::vector<Value>;
using Record = std::vector<Field>;
using Colors = std::vector<Color>;

/// What a property holds. A Handle is a link: an ID in text, and something to click in the window.
class Value {
public:
    using Variant = std::variant<std::monostate, bool, std::int64_t, float, Vector3, std::string, Handle,
                                 Colors, List, Record>;

    Value();
    Value(const Value& other);
    Value(Value&& other) noexcept;
    Value& operator=(const Value& other);
    Value& operator=(Value&& other) noexcept;
    ~Value();

    template <std::integral Integer>
    Value(Integer integer) : Value(static_cast<std::int64_t>(integer)) {}
    Value(bool flag);
    Value(std::int64_t integer);
    Value(float number);
    Value(const Vector3& vector);
    Value(std::string text);
    Value(const char* text);
    Value(Handle link);
    Value(Colors colors);
    Value(List list);
    Value(Record record);

    template <typename T>
    const T* getIf() const {
        return std::get_if<T>(&variant_);
    }
    /// The caller knows the type.
    template <typename T>
    const T& as() const {
        return std::get<T>(variant_);
    }
    bool isNull() const { return variant_.index() == 0; }
    /// An integer or a float as a double.
    std::optional<double> number() const;
    const Variant& variant() const { return variant_; }

    bool operator==(const Value& other) const;

private:
    Variant variant_;
};

struct Field {
    std::string name;
    Value value;

    bool operator==(const Field&) const = default;
};

/// The field of that name, or null.
const Value* findField(const Record& record, std::string_view name);

} // namespace trestle
