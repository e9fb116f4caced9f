#pragma once

#include "core/editing/editor.h"
#include "tests/support/test_files.h"

namespace trestle::test {

constexpr const char* courtSample = "ratchet/rac1_level.wad";
constexpr const char* valleySample = "titanfall/valley_v37.bsp";

Snapshot openSample(std::string_view name);
Value propertyOf(const Document& document, std::string_view id, std::string_view property);
Vector3 positionOf(const Document& document, std::string_view id);
std::vector<Handle> findAll(const Document& document, std::initializer_list<std::string_view> ids);
/// What a save of it writes.
Bytes savedBytes(const Document& document);

/// Aims the camera at the object, in a view of 800 by 600, and returns a pixel at which a click hits it.
Vector2 aimAt(Editor& editor, std::string_view id);
/// A pixel at which a click hits the object from where the camera is.
std::optional<Vector2> pixelOn(Editor& editor, Handle object);

} // namespace trestle::test
