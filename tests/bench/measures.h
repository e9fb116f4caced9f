#pragma once

#include "tests/bench/benchmark.h"

#include <optional>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace trestle::bench {

/// The shortest of several runs.
inline double millisecondsOf(const std::function<void()>& work, int runs = 9) {
    return 1000 * secondsOf(work, runs);
}

/// In bytes. Empty where the C library does not tell.
inline std::optional<double> heapInUse() {
#ifdef __GLIBC__
    const auto heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd);
#else
    return std::nullopt;
#endif
}

} // namespace trestle::bench
