#pragma once

#include "core/editing/editor.h"
#include "core/tools/pointer.h"

namespace trestle {

std::optional<Pick> pickAt(Editor& editor, const Vector2& pixel);
/// The same, through locked objects.
std::optional<Pick> pickUnlockedAt(Editor& editor, const Vector2& pixel);

/// The part under a pick. A level with curved patches numbers those, and not their triangles.
Handle partAt(const Editor& editor, const Pick& hit);

/// Takes the object, or its face if that is selectable. Shift or Ctrl adds or removes it, or a further patch.
/// Alt, or both, takes the next one behind the selected one.
void selectByClick(Editor& editor, const Pointer& pointer);

/// Before a context menu: as a plain click, but the selection stays if the click is on it or on nothing.
void selectForMenu(Editor& editor, const Vector2& pixel);

/// Takes what is shown and has its centre in the rectangle, but for objects that are selected face by face.
/// Shift or Ctrl adds.
void selectByBox(Editor& editor, const Vector2& corner, const Pointer& pointer);

/// As those two, for the points of the selected objects. A click that meets none is an ordinary click.
void selectPointByClick(Editor& editor, const Pointer& pointer);
void selectPointsByBox(Editor& editor, const Vector2& corner, const Pointer& pointer);

/// Every placement of the classes that are selected, or of which a placement is.
std::vector<Handle> allOfSelectedClasses(const Editor& editor);

/// What is shown and not selected.
std::vector<Handle> unselectedObjects(const Editor& editor);

/// The selected objects, or owners of selected parts, that are shown.
std::vector<Handle> shownSelection(const Editor& editor);

/// Also deselects it.
void lockSelection(Editor& editor);
void hideSelection(Editor& editor);
/// Hides all else.
void isolateSelection(Editor& editor);

} // namespace trestle
