#pragma once

#include "core/editing/editor.h"

// Edits of the colours that objects carry, such as a tie's ambient light.
namespace trestle {

/// The kind's colours that can be set, or null.
const Property* editableColors(const Kind& kind);

/// Passes every colour of every selected object through `change`, which also gets the colour's place.
std::vector<Edit> recolorSelection(const Editor& editor,
                                   const std::function<Color(Color, std::size_t)>& change);

/// Takes the hue of `tint` and keeps the brightness.
Color tinted(Color color, Color tint);
/// Adds to each channel.
Color brightened(Color color, int amount);

} // namespace trestle
