#pragma once

#include "formats/ratchet/level/class_table.h"
#include "formats/ratchet/level/detail/shrub_classes.h"

namespace trestle::ratchet {

/// Writes the classes that were added, replaced or deleted, and the textures that they add.
void writeImportedClasses(CoreEditor& editor, const ClassTable& classes);
void writeShrubClasses(CoreEditor& editor, const ShrubClasses& classes);

} // namespace trestle::ratchet
