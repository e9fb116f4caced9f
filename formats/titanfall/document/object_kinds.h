#pragma once

#include "core/objects/object_kind.h"
#include "formats/titanfall/document/map_document.h"

namespace trestle::titanfall {

const KindList& mapKindList();

namespace kinds {
ObjectKind headers();
ObjectKind triangles();
ObjectKind nodes();
ObjectKind vertices();
ObjectKind meshes();
ObjectKind brushes();
ObjectKind props();
ObjectKind entities();
ObjectKind lumps();
} // namespace kinds

/// A mask of contents, with the names of its bits.
Property asContents(Property property);

/// Null in place of what is not finite.
Value finiteOrNull(const Vector3& vector);
Value finiteOrNull(float number);

template <typename Number>
Value valueOrNull(const std::optional<Number>& number) {
    return number ? Value(*number) : Value();
}

/// The middle of `bounds`, which are in the space of the header with that key.
Affine frameAround(const MapState& state, std::uint32_t key, const Box& bounds);
std::vector<Handle> partHandles(std::uint32_t partKind, std::uint32_t key, NodeTree::Numbers numbers);

/// Links to the triangles that a triangle's bevels name. One that does not exist is given as text.
List bevelLinks(const MapState& state, const Collision& collision, Handle triangle);

} // namespace trestle::titanfall
