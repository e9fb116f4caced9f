#pragma once

#include "core/base/parallel.h"

#include <algorithm>

namespace trestle {

/// As parallelFor(), for the rows of a listing. Each thread takes a run of them, since neighbours tend to
/// wait for the same derived data.
inline void parallelForRows(std::size_t count, const std::function<void(std::size_t)>& work) {
    constexpr std::size_t runLength = 256;
    parallelFor((count + runLength - 1) / runLength, [&](std::size_t run) {
        for (std::size_t row = run * runLength; row < std::min(count, (run + 1) * runLength); ++row) {
            work(row);
        }
    });
}

} // namespace trestle
