#pragma once

#include "formats/titanfall/map/map_state.h"

namespace trestle::titanfall {

/// How the headers of a state differ from the opened map's.
struct Changes {
    explicit Changes(const MapState& state);

    /// By new number.
    std::vector<std::uint32_t> keys;
    /// By key: it is new, or deleted, or a corner of one of its triangles is another.
    std::vector<bool> reshaped;
    /// By opened number; unset for a deleted header.
    std::vector<std::optional<std::uint32_t>> newNumbers;
    bool anyReshaped = false;
    bool anyAddedOrDeleted = false;
};

} // namespace trestle::titanfall
