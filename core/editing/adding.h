#pragma once

#include "core/document/document.h"

// Edits that add objects from nothing, and that remove keys.
namespace trestle {

/// `fields` have text. Throws an Error if the kind cannot be added, or refuses them.
Edit editToAdd(const Document& document, std::uint32_t kind, const Record& fields);

/// A key may be given as "keys.NAME" too. Throws an Error if none of the objects has one of the keys.
std::vector<Edit> editsToUnset(const Document& document, const std::vector<Handle>& objects,
                               std::span<const std::string> keys);

} // namespace trestle
