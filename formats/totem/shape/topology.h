#pragma once

#include "formats/totem/shape/patch_net.h"

#include <span>

namespace trestle::totem {

/// For each key, a list of numbers in the order in which they were given.
class Adjacency {
public:
    using Pairs = std::vector<std::pair<std::uint32_t, std::uint32_t>>;

    Adjacency() = default;
    Adjacency(std::size_t keys, const Pairs& pairs);

    std::span<const std::uint32_t> operator[](std::size_t key) const {
        return std::span(items_).subspan(starts_[key], starts_[key + 1] - starts_[key]);
    }

private:
    std::vector<std::uint32_t> starts_;
    std::vector<std::uint32_t> items_;
};

/// What uses what in a surface. Patches and curves with an index out of range take no part.
struct Topology {
    explicit Topology(const Surface& surface);

    /// By patch.
    std::vector<std::optional<Rim>> rims;
    /// The patches that have a rim.
    std::vector<std::uint32_t> soundPatches;
    Adjacency patchesOfPoint;
    Adjacency curvesOfPoint;
    Adjacency patchesOfCurve;
    /// As 4 × patch + corner.
    Adjacency cornersOfNormal;
    /// By vertex: it bends a curve and ends none.
    std::vector<bool> isHandle;
};

void sortDistinct(std::vector<std::uint32_t>& numbers);

} // namespace trestle::totem
