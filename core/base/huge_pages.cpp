#include "core/base/detail/huge_pages.h"

#include <memory>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace trestle {

void preferHugePages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t size) {
#ifdef __linux__
    constexpr std::size_t hugePage = 2 << 20;
    if (std::align(hugePage, hugePage, start, size) != nullptr) {
        madvise(start, size / hugePage * hugePage, MADV_HUGEPAGE);
    }
#endif
}

} // namespace trestle
