#pragma once

#include "ui/session.h"

#include <QWidget>

namespace trestle::ui {

/// The class that is selected last, or of which a placement is. Null if there is none.
Handle selectedClass(const Session& session);

/// Opens a window on the selected class: its LODs side by side, the morph gap, its textures and its tables.
void showClassView(QWidget* parent, Session& session);

} // namespace trestle::ui
