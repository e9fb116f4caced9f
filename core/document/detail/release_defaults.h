#pragma once

// What release 0.1 assumed of every game, and still holds for a Document that says nothing else.
namespace trestle {

constexpr char releasedPathSeparator = '>';

} // namespace trestle
