#pragma once

#include "core/document/document.h"

// Some games name objects by long paths: see Kind::pathSeparator.
namespace trestle {

/// What follows the last separator.
std::string_view lastStep(std::string_view path, char separator);

/// The last step of a path without its extension; any other text as it is.
std::string_view shortNameOfPath(std::string_view name, char separator);

/// Whether what was typed is the name, its last step or its short name, in any letter case.
bool pathAnswersTo(std::string_view name, char separator, std::string_view typed);

/// The same two, with release 0.1's separator.
std::string_view shortName(std::string_view name);
bool answersTo(std::string_view name, std::string_view typed);

/// An ID with a short name, for the window. findObject() takes it too, where it is unique.
std::string shortIdOf(const Document& document, Handle object);

} // namespace trestle
