#pragma once

#include "core/document/document.h"

#include <QString>

namespace trestle::ui {

/// As valueText(), but a number has no exponent, no rounding noise such as 6e-17, and no sign if it is zero.
QString readableText(const Document& document, const Value& value);

} // namespace trestle::ui
