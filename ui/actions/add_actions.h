#pragma once

#include "ui/actions/menus.h"

namespace trestle::ui {

/// "build.add1" and so on, for the kinds that the open level can add from nothing.
void addAddActions(const Menus::Parts& parts);

} // namespace trestle::ui
