#pragma once

#include "formats/ratchet/codec/tie_class.h"

// A sequel's tie class has any number of light slots, and tables that lead its vertices to them.
namespace trestle::ratchet {

/// Whether 16 bytes precede the normals, as in Deadlocked. Its map projects hold classes of both forms.
bool hasNormalsHeader(const ByteReader& blob);

/// For a class whose packets have been read. Sets its normals, sequel slots and blends, and the entry in a
/// palette of 64 that approximates each vertex: a class with more slots shares one between those that face
/// alike.
void readSequelSlots(const ByteReader& blob, TieClass& tieClass);

} // namespace trestle::ratchet
