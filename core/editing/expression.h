#pragma once

#include <optional>
#include <string_view>

namespace trestle {

/// What is typed into a number field: numbers with a decimal point or comma, 0x hexadecimal, + - * / and
/// brackets. Empty if the text is anything else or the result is not finite.
std::optional<double> evaluate(std::string_view text);

} // namespace trestle
