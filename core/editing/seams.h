#pragma once

#include "core/document/document.h"

namespace trestle {

/// The same edits, in which a part that moves takes Document::coincidentParts() with it. A part that the
/// edits transform themselves, or whose owner they do, is left to them.
std::vector<Edit> withCoincidentParts(const Document& document, std::vector<Edit> edits);

} // namespace trestle
