#pragma once

#include "core/io/bytes.h"
#include "tests/robustness/dice.h"

namespace trestle::test {

/// A float at the edge of what a format, or a float, can hold.
float awkwardFloat(Dice& dice);

/// Changes one number of 1, 2 or 4 bytes, most often near the start, where the counts and offsets are.
void mutateField(std::span<std::uint8_t> region, std::endian order, Dice& dice);

/// Puts an awkward number in the place of one that the text has.
std::string withNumberMutated(std::string text, Dice& dice);

} // namespace trestle::test
