#include "ui/actions/menus.h"

namespace trestle::ui {

void Menus::addInspectMenu() {}

} // namespace trestle::ui
