#pragma once

#include "formats/titanfall/map/opened_map.h"

namespace trestle::titanfall {

struct PropFiling {
    std::size_t filed = 0;
    /// For each model whose solid props could not be added to the grid: how many, and why.
    std::vector<std::string> failures;
    std::size_t failed = 0;
};

/// Enters the solid props in the grid of `lumps`, as Titanfall 2 wants, with boxes from the models that
/// are found under `folders`.
PropFiling fileProps(Lumps& lumps, const StaticProps& props, std::span<const Path> folders);

} // namespace trestle::titanfall
