#pragma once

#include "formats/ratchet/codec/tie_class.h"

// A sequel's tie class has any number of light slots, and tables that lead its vertices to them.
namespace trestle::ratchet {

/// For a class whose packets have been read. Sets its normals and sequel slots, and each vertex's entry in
/// the palette of 64: a class with more slots shares an entry between those that face alike.
void readSequelSlots(const ByteReader& blob, TieClass& tieClass);

} // namespace trestle::ratchet
