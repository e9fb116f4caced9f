#pragma once

#include <QObject>

namespace trestle::ui {

/// While `owner` lives, lists, fields and sliders keep Home, End, PgUp, PgDown and the arrow keys,
/// whichever commands have those as shortcuts.
void keepNavigationKeysInControls(QObject* owner);

} // namespace trestle::ui
