#pragma once

#include "core/document/document.h"

namespace trestle::exchange {

/// Its errors name the file.
Image readPicture(const Path& path);

/// Writes Document::picture() as PNG. Throws an Error if the object has none.
void exportPicture(const Document& document, Handle object, const Path& target);

} // namespace trestle::exchange
