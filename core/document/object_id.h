#pragma once

#include "core/document/document.h"

// IDs such as "tie/12" and "tricoll/7/vertex/3". An ID is only a label: it holds for one snapshot.
namespace trestle {

const Kind& kindOf(const Document& document, Handle object);
/// The object that a part belongs to; any other object is its own owner.
Handle ownerOf(const Document& document, Handle object);
bool isClassKind(const Document& document, std::uint32_t kind);

/// Whether the object, or any parent of it, is among those `sorted`.
bool isOrLiesBelow(const Document& document, Handle object, std::span<const Handle> sorted);

/// Empty for a handle that the document does not contain.
std::string idOf(const Document& document, Handle object);

/// These throw an Error that says what there is instead.
Handle findObject(const Document& document, std::string_view id);
std::uint32_t findKind(const Document& document, std::string_view name);

/// Document::objects(), for parts too.
std::vector<Handle> allOfKind(const Document& document, std::uint32_t kind);

/// The one with that key or short name. Throws an Error if none has it, or several do.
Handle findAmong(const Document& document, const std::vector<Handle>& objects, std::string_view name);

/// Without those that nest below another of them.
std::vector<Handle> topmostOf(const Document& document, std::span<const Handle> objects);

} // namespace trestle
