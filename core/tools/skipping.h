#pragma once

#include "core/editing/editor.h"

// Words for the part of a selection that a command leaves out.
namespace trestle {

/// What a command needs of an object.
struct Ability {
    bool (*has)(const Kind&);
    /// Follows "which".
    const char* lack;
};

constexpr Ability beingMoved{[](const Kind& kind) { return kind.transformable; }, "cannot be moved"};
constexpr Ability beingCopied{[](const Kind& kind) { return kind.copyable; }, "cannot be copied"};
constexpr Ability beingCarried{[](const Kind& kind) { return kind.copyable || kind.copiesToOtherLevels; },
                               "cannot be copied"};
constexpr Ability beingDeleted{[](const Kind& kind) { return kind.canBeDeleted(); }, "cannot be deleted"};
constexpr Ability beingFlipped{[](const Kind& kind) { return kind.flippable; }, "cannot be flipped"};

/// Those of `objects` that are not among `others`, in their order.
std::vector<Handle> objectsExcept(std::vector<Handle> objects, std::vector<Handle> others);

/// ". Skipped 4 mobys and 1 path, " and the reason; empty if there are none.
std::string skippedNote(const Document& document, std::span<const Handle> skipped, std::string_view reason);
/// For the selected objects that lack the ability.
std::string skippedNote(const Editor& editor, const Ability& ability);

} // namespace trestle
