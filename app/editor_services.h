#pragma once

#include "ui/services.h"

namespace trestle {

/// The formats, demos and hints that the window is given.
ui::Services editorServices();

} // namespace trestle
