#pragma once

#include "core/document/inspection.h"
#include "formats/titanfall/derive/node_fit.h"
#include "formats/titanfall/map/collision.h"

namespace trestle::titanfall {

struct HeaderFindings {
    /// At most one for each rule. Its object and its part have the header's number as their key.
    std::vector<Problem> problems;
    /// Encloses its valid triangles.
    Box bounds;
};

HeaderFindings checkHeader(const Collision& collision, std::uint32_t number);

} // namespace trestle::titanfall
