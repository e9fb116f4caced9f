#pragma once

#include "ui/actions/action_table.h"
#include "ui/session.h"

namespace trestle::ui {

/// Adds the submenu of camera bookmarks to the table's open menu.
void addBookmarkMenu(ActionTable& actions, Session& session);

} // namespace trestle::ui
