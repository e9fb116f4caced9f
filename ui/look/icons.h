#pragma once

#include <QIcon>

namespace trestle::ui {

/// An SVG from resources/icons, drawn at the size asked for and in the text colour of the current theme.
QIcon icon(const QString& name);

} // namespace trestle::ui
