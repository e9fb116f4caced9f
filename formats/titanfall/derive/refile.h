#pragma once

#include "formats/titanfall/codec/grid.h"

#include <functional>
#include <set>

namespace trestle::titanfall {

constexpr std::size_t mostContentsMasks = 256;

/// A shape to enter in the grid.
struct NewShape {
    Primitive::Kind kind = Primitive::Kind::TriColl;
    std::uint16_t index = 0;
    std::uint32_t contents = 0;
    Box bounds;
    /// As in Filing.
    std::optional<std::uint32_t> model;
};

/// Gives a listed shape's new Primitive::index, or nothing to take it out.
using CarryShape = std::function<std::optional<std::uint16_t>(const Primitive&)>;

/// The box by which the grid knows a shape. Throws an Error if 16 bits cannot hold it.
PackedBox gridBoxOf(const Box& bounds);

/// The grid, which has no fault, with its shapes carried over or taken out, new ones added, and a cell for
/// each of `models`. Entries that lead nowhere are dropped, and geo sets are merged where they would run out.
/// Throws an Error that names a limit that it passes.
Grid refiled(const Grid& grid, std::size_t models, const CarryShape& carry, std::span<const NewShape> added);

/// The straddle groups that do not have the same members in each of their cells.
std::set<std::uint16_t> inconsistentGroups(const Grid& grid);

} // namespace trestle::titanfall
