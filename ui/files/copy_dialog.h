#pragma once

#include "ui/services.h"
#include "ui/session.h"

namespace trestle::ui {

/// Lets the user choose classes of another level, and copies them into the open one. Returns the last class
/// that it added, or null.
Handle copyFromAnotherLevel(QWidget* parent, Session& session, const Services& services);

} // namespace trestle::ui
