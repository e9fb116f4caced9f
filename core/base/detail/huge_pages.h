#pragma once

#include <cstddef>

namespace trestle {

/// For a large buffer that is about to be filled: faulting it in by small pages can take longer than filling
/// it.
void preferHugePages(void* start, std::size_t size);

} // namespace trestle
