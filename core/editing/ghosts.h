#pragma once

#include "core/editing/diff.h"

namespace trestle {

/// Where things used to be: each object of `older` that was removed, moved or reshaped, seen through, with
/// a line to where it is now. Past a budget of triangles a box stands for the model.
Overlay ghostsOf(const Document& older, const Scene& olderScene, const Document& newer,
                 std::span<const Difference> differences);

/// A box around each object that was added, from a scene of the newer document.
Overlay marksOfAdditions(const Scene& newerScene, std::span<const Difference> differences);

} // namespace trestle
