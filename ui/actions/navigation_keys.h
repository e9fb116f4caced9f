#pragma once

class QMainWindow;

namespace trestle::ui {

/// In this window, menus, lists, fields and sliders keep Home, End, PgUp, PgDown and the arrow keys,
/// whichever commands have those as shortcuts.
void keepNavigationKeysInControls(QMainWindow* window);

} // namespace trestle::ui
