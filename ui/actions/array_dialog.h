#pragma once

#include "ui/actions/menus.h"

namespace trestle::ui {

/// Previews an array of the selection in the viewport, which stays usable. Selecting or editing closes it.
void showArrayDialog(const Menus::Parts& parts);

} // namespace trestle::ui
