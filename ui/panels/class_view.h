#pragma once

#include "ui/session.h"

#include <QWidget>

namespace trestle::ui {

/// The class that is selected last, or of which a placement is. Null if there is none.
Handle selectedClass(const Session& session);

/// A camera that frames a class in a picture of that size.
Camera cameraOnClass(const Node& node, const Vector2& size, float yaw = Camera().yaw);

/// Opens a window on the selected class: its LODs side by side, the morph gap, its textures and its tables.
void showClassView(QWidget* parent, Session& session);

} // namespace trestle::ui
