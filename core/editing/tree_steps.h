#pragma once

#include "core/editing/editor.h"

// Walks the tree inside an object: see Document::innerParts().
namespace trestle {

enum class TreeStep { Parent, FirstChild, NextSibling, PreviousSibling };

/// Where a step leads from the inspected part, or else from the last selected object. Null if nowhere.
/// The last sibling is followed by the first.
Handle partAfterStep(const Editor& editor, TreeStep step);

} // namespace trestle
