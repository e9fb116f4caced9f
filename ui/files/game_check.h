#pragma once

#include "ui/services.h"

class QWidget;

namespace trestle::ui {

/// Asks for a disc image or a game's folder, verifies it, and shows the report and puts it on the clipboard.
void checkMyGame(QWidget* parent, const Services& services);

} // namespace trestle::ui
