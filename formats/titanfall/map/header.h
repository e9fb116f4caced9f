#pragma once

#include "formats/titanfall/codec/grid.h"
#include "formats/titanfall/codec/tricoll.h"

namespace trestle::titanfall {

/// A TriColl header as it is edited. Its key is its number in the opened map, or higher if it is new.
struct Header {
    bool exists = false;
    /// The vertices, corners, height bits and nodes are current. The bevels, and where the runs lie, are
    /// those of the opened map until compile() works them out.
    TriColl data;
    Filing filing;
    /// The header of the opened map that it is, or was copied from.
    std::optional<std::uint32_t> ancestor;
    /// Whether the ancestor's physics hull still fits: no vertex moved alone, and nothing was mirrored.
    bool keepsHull = true;
    /// A fix has asked for these, whether or not the shape changed.
    bool needsBevels = false;
    bool needsFiling = false;

    bool operator==(const Header&) const = default;
};

} // namespace trestle::titanfall
