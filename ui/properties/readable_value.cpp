#include "ui/properties/readable_value.h"

#include "core/document/property_value.h"
#include "ui/widgets/labels.h"

#include <QLocale>

namespace trestle::ui {
namespace {

QString readableNumber(float number) {
    constexpr double places = 1e6;
    // Below this a float has more decimals than are shown.
    const double shown = std::abs(number) < 1 ? std::round(number * places) / places + 0.0
                                              : qtText(fmt::format("{}", number)).toDouble();
    return QString::number(shown, std::abs(shown) < 1e15 ? 'f' : 'g', QLocale::FloatingPointShortest);
}

} // namespace

QString readableText(const Document& document, const Value& value) {
    if (const auto* number = value.getIf<float>()) {
        return readableNumber(*number);
    }
    if (const auto* vector = value.getIf<Vector3>()) {
        return readableNumber(vector->x()) + ", " + readableNumber(vector->y()) + ", " +
               readableNumber(vector->z());
    }
    return qtText(valueText(document, value));
}

} // namespace trestle::ui
