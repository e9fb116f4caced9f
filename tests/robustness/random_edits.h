#pragma once

#include "core/document/document.h"
#include "tests/robustness/dice.h"

// Edits for any game, made from what its document says about itself.
namespace trestle::test {

enum class Values {
    /// Such as a user would give.
    Ordinary,
    /// Also huge, tiny and no numbers, and pastes that are damaged.
    Hostile,
};

/// An object or part of that kind, or null if the one that was tried has none.
Handle randomObject(const Document& document, std::uint32_t kind, Dice& dice);

/// One command, which the document may well refuse. `problems` are the document's, for their fixes.
std::vector<Edit> randomCommand(const Document& document, std::span<const Problem> problems, Values values,
                                Dice& dice);

} // namespace trestle::test
