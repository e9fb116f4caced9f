#pragma once

#include "core/document/document.h"

// Some games name objects by long paths, such as "DB:>LEVELS>BAY>DOME.T3DNODE".
namespace trestle {

/// The last step of such a path without its extension, "DOME"; any other text as it is.
std::string_view shortName(std::string_view name);

/// Whether what was typed is the name, its last step or its short name, in any letter case.
bool answersTo(std::string_view name, std::string_view typed);

/// An ID with a short name, for the window. findObject() takes it too, where it is unique.
std::string shortIdOf(const Document& document, Handle object);

} // namespace trestle
