#pragma once

#include "formats/titanfall/codec/bevels.h"
#include "formats/titanfall/codec/grid.h"
#include "formats/titanfall/map/triangle_index.h"

namespace trestle::titanfall {

/// A map's lumps with its TriColl and grid read from them. Checks and probes see only this, and so judge
/// the very bytes that a save writes.
struct Collision {
    explicit Collision(Lumps content)
        : lumps(std::move(content)), table(readTriColl(lumps)), grid(readGrid(lumps)) {}

    BevelReader bevels(std::size_t header) const {
        return {table.headers[header], static_cast<std::uint32_t>(header), table.bevelWidth};
    }
    /// Unset if the bevel names no valid triangle.
    std::optional<Triangle> corners(const Bevel& bevel) const {
        const bool exists = bevel.header < table.headers.size() &&
                            bevel.triangle < table.headers[bevel.header].triangleCount();
        return exists ? table.headers[bevel.header].corners(bevel.triangle) : std::nullopt;
    }

    /// Throws the refusal, if there is one.
    const Lumps& lumpsToSave() const {
        if (!refusal.empty()) {
            fail("the map cannot be saved: {}", refusal);
        }
        return lumps;
    }

    void forgetSearches() {
        index.reset();
        brushTree.reset();
        brushSurface.reset();
    }

    Lumps lumps;
    TriCollTable table;
    Grid grid;
    /// The limit of the format that the edits have passed, if any. Such a map cannot be saved.
    std::string refusal;
    /// What the edits have cost that a user would not expect.
    std::vector<std::string> notes;
    /// Of the TriColl in the world, grouped by header.
    Lazy<TriangleIndex> index;
    /// These two are of the solid brushes in the world, by key.
    Lazy<BoxTree> brushTree;
    Lazy<TriangleIndex> brushSurface;
};

} // namespace trestle::titanfall
