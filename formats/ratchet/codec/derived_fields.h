#pragma once

#include "formats/ratchet/codec/tie_class.h"

// The fields of a tie class that follow from its geometry and that reading skips: each packet's step table
// and unpack byte 2, and the class's box and corners.
namespace trestle::ratchet {

struct StripPlace {
    /// Of its tag, in the GS packet.
    std::size_t slot = 0;
    std::size_t corners = 0;
};

/// For strips in drawing order: the step to each vertex's GS slot, negated where a later strip starts.
Bytes stepTableOf(std::span<const StripPlace> strips);
std::uint8_t unpackByteOf(std::size_t setupCount);

/// Both ends of every vertex's morph, in stored units.
std::vector<Vector3> reachedPoints(const TieClass& tieClass);
/// Into the header of a RAC1 class.
void storeBoxAndCorners(Bytes& blob, const Box& box);

/// How many of a class's fields are as the writer would make them.
struct DerivedFieldCounts {
    std::size_t stepTables = 0;
    std::size_t unpackBytes = 0;
    /// Classes whose corners, or box, are in stored units and lie around the vertices.
    std::size_t corners = 0;
    std::size_t boxes = 0;
    /// Classes whose corners would do so if they were in the sphere's units.
    std::size_t smallCorners = 0;
};

// For these, `decoded` was read from `blob`.

void countDerivedFields(ByteView blob, const TieClass& decoded, Game game, DerivedFieldCounts& counts);
/// Whether a RAC1 class has the step tables that only release 0.1 wrote. Its other fields are then wrong too.
bool isOutdatedClass(ByteView blob, const TieClass& decoded);
/// Of a RAC1 class. No other byte changes.
void rewriteDerivedFields(Bytes& blob, const TieClass& decoded);

} // namespace trestle::ratchet
