#pragma once

#include "ui/actions/action_table.h"
#include "ui/session.h"

#include <QToolBar>

namespace trestle::ui {

/// The commands that are used most, and the snapping steps.
QToolBar* makeToolBar(Session& session, const ActionTable& actions);

} // namespace trestle::ui
