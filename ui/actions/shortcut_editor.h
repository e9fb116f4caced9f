#pragma once

#include "ui/actions/action_table.h"

namespace trestle::ui {

void editShortcuts(QWidget* parent, ActionTable& actions);

} // namespace trestle::ui
