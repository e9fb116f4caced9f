#include "ui/actions/menus.h"

namespace trestle::ui {

void Menus::connectContextMenu() {}

} // namespace trestle::ui
