#pragma once

#include "formats/ratchet/codec/tie_class.h"

// Writing the tie classes of the sequels, whose forms differ a little from game to game.
namespace trestle::ratchet {

constexpr std::size_t maxPacketsInSequelLod = 127;

struct SequelForm {
    /// From Up Your Arsenal on, a packet has a fourth setup position, and a strip can be flipped.
    bool isAfterRac2 = true;
    /// Deadlocked has 16 bytes before the normals.
    bool hasNormalsHeader = false;
};

/// For these two, `decoded` was read from `blob`.
bool hasFourthSetupPositions(ByteView blob, const TieClass& decoded);
/// Changes no more than the two forms differ in. Flipped strips stay as they are.
Bytes inSequelForm(ByteView blob, const TieClass& decoded, SequelForm form);

/// For a class with RAC1's 64 light slots, whose packets fit the vector unit. Throws an Error if it has too
/// many packets or vertices.
Bytes writeSequelClass(const TieClass& tieClass, SequelForm form);

} // namespace trestle::ratchet
