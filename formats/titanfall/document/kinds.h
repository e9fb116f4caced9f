#pragma once

#include "formats/titanfall/document/map_document.h"

namespace trestle::titanfall {

Kind headerKind();

Kind triangleKind();
Kind nodeKind();
Kind vertexKind();

Kind meshKind();
Kind brushKind();
Kind propKind();
Kind entityKind();
Kind lumpKind();

// What the kinds are written with.

using MapGetter = Value (*)(const MapDocument&, Handle);
using MapSetter = void (*)(MapDocument&, Handle, const Value&);

Property readOnly(std::string name, PropertyType type, std::string help, MapGetter get);
Property settable(Property property, MapSetter set);
/// A mask of contents, with the names of its bits.
Property asContents(Property property);

/// Null in place of what is not finite.
Value finiteOrNull(const Vector3& vector);
Value finiteOrNull(float number);

template <typename Number>
Value valueOrNull(const std::optional<Number>& number) {
    return number ? Value(*number) : Value();
}

/// Links to the triangles that a triangle's bevels name. One that does not exist is given as text.
List bevelLinks(const MapState& state, const Collision& collision, Handle triangle);

} // namespace trestle::titanfall
