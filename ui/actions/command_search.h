#pragma once

#include "ui/actions/action_table.h"

namespace trestle::ui {

/// Lists the commands that can run now, narrows them by what is typed, and runs the chosen one.
void searchCommands(QWidget* parent, const ActionTable& actions);

} // namespace trestle::ui
