#pragma once

#include "formats/ratchet/level/class_table.h"

namespace trestle::ratchet {

/// Writes the classes that were added, replaced or deleted, and the textures that they add.
void writeImportedClasses(CoreEditor& editor, const ClassTable& classes);

} // namespace trestle::ratchet
