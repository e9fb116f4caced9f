#pragma once

#include "formats/titanfall/document/object_kinds.h"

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

} // namespace trestle::titanfall
