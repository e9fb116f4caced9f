#include "core/editing/expression.h"

#include "core/base/text.h"

#include <algorithm>
#include <cctype>
#include <cmath>

namespace trestle {
namespace {

/// Recursive descent. Whatever cannot be read becomes NaN, which spreads to the result.
class Calculator {
public:
    explicit Calculator(std::string_view text) : rest_(text) {}

    double whole() {
        const double result = sum();
        return trimmed(rest_).empty() ? result : NAN;
    }

private:
    bool take(char symbol) {
        rest_ = trimmed(rest_);
        const bool found = rest_.starts_with(symbol);
        rest_.remove_prefix(found ? 1 : 0);
        return found;
    }

    double sum() {
        double result = product();
        for (bool plus = false; (plus = take('+')) || take('-');) {
            result += plus ? product() : -product();
        }
        return result;
    }

    double product() {
        double result = factor();
        for (bool times = false; (times = take('*')) || take('/');) {
            result = times ? result * factor() : result / factor();
        }
        return result;
    }

    double factor() {
        if (take('-')) {
            return -factor();
        }
        take('+');
        if (take('(')) {
            const double inner = sum();
            return take(')') ? inner : NAN;
        }
        return number();
    }

    double number() {
        rest_ = trimmed(rest_);
        std::string digits;
        for (; !rest_.empty(); rest_.remove_prefix(1)) {
            const char letter = rest_.front();
            const bool exponentSign = (letter == '-' || letter == '+') && lowerCase(digits).ends_with('e') &&
                                      !digits.starts_with("0x");
            if (std::isalnum(static_cast<unsigned char>(letter)) == 0 && letter != '.' && letter != ',' &&
                !exponentSign) {
                break;
            }
            digits += letter == ',' ? '.' : letter;
        }
        const auto integer = parseInteger(digits);
        return integer ? static_cast<double>(*integer) : parseNumber(digits).value_or(NAN);
    }

    std::string_view rest_;
};

} // namespace

std::optional<double> evaluate(std::string_view text) {
    // The length also bounds the depth of the recursion.
    constexpr std::size_t lengthLimit = 256;
    const double result = text.size() <= lengthLimit ? Calculator(text).whole() : NAN;
    return std::isfinite(result) ? std::optional(result) : std::nullopt;
}

} // namespace trestle
