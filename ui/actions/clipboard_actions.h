#pragma once

#include "ui/actions/menus.h"

namespace trestle::ui {

/// Cut, Copy, Paste and Paste Here.
void addClipboardActions(const Menus::Parts& parts);
void addDeleteActions(const Menus::Parts& parts);

} // namespace trestle::ui
