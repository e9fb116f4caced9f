#include "ui/actions/menus.h"

namespace trestle::ui {

void Menus::addBuildMenu() {}

} // namespace trestle::ui
