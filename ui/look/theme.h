#pragma once

#include <QColor>

namespace trestle::ui {

/// Gives the whole application the dark or the light look.
void applyTheme(bool dark);
bool isDarkTheme();
QColor viewportBackground();

} // namespace trestle::ui
