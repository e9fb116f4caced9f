#pragma once

#include "core/document/inspection.h"
#include "formats/titanfall/map/collision.h"

namespace trestle::titanfall {

/// The game grows each query by this much before it tests a node.
constexpr double nodeMargin = 3.0 / 64;

struct HeaderFindings {
    /// At most one for each rule. Its object has the header's number as its key.
    std::vector<Problem> problems;
    /// Encloses its valid triangles.
    Box bounds;
};

HeaderFindings checkHeader(const Collision& collision, std::uint32_t number);

} // namespace trestle::titanfall
