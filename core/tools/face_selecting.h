#pragma once

#include "core/editing/editor.h"
#include "core/tools/pointer.h"

// Selecting faces of which a click normally takes the whole object. Shift or Ctrl adds.
namespace trestle {

/// A part that can be edited by itself, though a click only inspects it.
bool isFaceKind(const Kind& kind);

/// Adding a selected face removes it.
void selectFaceByClick(Editor& editor, const Pointer& pointer);
/// Takes the faces that are drawn and have their centre in the rectangle, covered or not.
void selectFacesByBox(Editor& editor, const Vector2& corner, const Pointer& pointer);

} // namespace trestle
