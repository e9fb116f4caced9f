#pragma once

#include "core/editing/editor.h"

// The points of the selected objects, while the tool settings say to edit points.
namespace trestle {

/// Those of the selected objects, and of the objects whose points are selected.
std::vector<Grip> gripsOfSelection(const Editor& editor);

/// The grip under a pixel, or null.
Handle gripAt(const Editor& editor, const Vector2& pixel);
std::vector<Handle> gripsIn(const Editor& editor, const Eigen::AlignedBox2f& rectangle);

Overlay gripOverlay(const Editor& editor);

/// A transform, followed by what keeps opposite handles in line if that is wanted.
std::vector<Edit> withSmoothing(const Editor& editor, std::vector<Edit> edits, bool keepInLine);

} // namespace trestle
