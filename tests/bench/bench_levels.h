#pragma once

#include "core/base/text.h"
#include "tests/bench/benchmark.h"
#include "tests/formats/ratchet/synthetic/synthetic_level.h"

namespace trestle::bench {

constexpr int retailTies = 2350;

inline Path ratchetLevel(const Path& folder, int ties) {
    return madeOnce(folder / fmt::format("ratchet_{}.wad", ties),
                    [&] { return ratchet::syntheticLevel(95, ties); });
}

/// The same with 1,000 mobys of 200 classes, each of which has a mesh and a texture.
inline Path levelWithMobys(const Path& folder) {
    return madeOnce(folder / "ratchet_mobys.wad",
                    [] { return ratchet::syntheticLevel(95, retailTies, 200); });
}

} // namespace trestle::bench
