#pragma once

#include "ui/viewport/viewport_widget.h"

#include <QStatusBar>

namespace trestle::ui {

/// Announcements, what is selected, and the triangles drawn.
QStatusBar* makeStatusBar(Session& session, ViewportWidget& viewport);

} // namespace trestle::ui
