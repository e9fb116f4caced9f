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

/// For Kind::editNote.
constexpr const char* collisionOnlyNote = "This changes collision only: what the game draws stays as it is";

/// A mask of contents, with the names of its bits.
Property asContents(Property property);

/// "0x1 solid".
std::string contentsText(std::uint32_t mask);
/// The same property, with Property::describe.
Property inWords(std::function<std::string(const MapDocument&, Handle)> describe, Property property);
/// The same property, whose value `describe` puts into words.
Property withValueInWords(std::string (*describe)(std::int64_t), Property property);
/// The model that a shape moves with.
Property modelProperty(std::function<std::int64_t(const MapDocument&, Handle)> get);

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
