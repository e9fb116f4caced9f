#pragma once

#include "core/base/error.h"

#include <utility>

namespace trestle {

/// The JSON library's own get() would round a fraction and wrap a number that does not fit.
template <std::integral Integer>
Integer integerFromJson(const auto& json, std::string_view name) {
    const bool fits =
        json.is_number_unsigned()
            ? std::in_range<Integer>(json.template get<std::uint64_t>())
            : json.is_number_integer() && std::in_range<Integer>(json.template get<std::int64_t>());
    if (!fits) {
        fail("is damaged: its {} is not an integer, or is out of range", name);
    }
    return json.template get<Integer>();
}

} // namespace trestle
