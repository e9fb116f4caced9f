#include "ui/actions/menus.h"

namespace trestle::ui {

void Menus::addNamingActions() {}

} // namespace trestle::ui
