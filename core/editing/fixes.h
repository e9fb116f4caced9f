#pragma once

#include "core/editing/command.h"

namespace trestle {

struct Mending {
    Snapshot snapshot;
    /// What leads to it.
    std::vector<Edit> edits;
    std::vector<Problem> remaining;
};

/// Applies every fix on offer, and then those of the problems that the first ones had hidden.
Mending mendAll(const Snapshot& snapshot, Progress& progress);

} // namespace trestle
