#pragma once

class QWidget;

namespace trestle::ui {

/// Opens the manual that is compiled in, or raises it if it is open.
void showManual(QWidget* parent);

} // namespace trestle::ui
