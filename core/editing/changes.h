#pragma once

#include "core/editing/command.h"

// How two snapshots of one open level differ.
namespace trestle {

struct Change {
    enum class Type { Added, Removed, Changed };

    Type type = Type::Changed;
    /// Null for a change that belongs to no object.
    Handle object;
    /// As the newer snapshot numbers it or, if it was removed, the older.
    std::string id;
    std::vector<std::string> properties;
};

std::vector<Change> changesBetween(const Document& older, const Document& newer);

/// The edits that make these objects of `document` as they are in `model`.
std::vector<Edit> editsToMatch(const Document& document, const Document& model,
                               std::span<const Handle> objects);

} // namespace trestle
