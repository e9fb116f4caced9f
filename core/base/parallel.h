#pragma once

#include <cstddef>
#include <functional>

namespace trestle {

/// Calls `work` for each index below `count`, on every core. If some calls throw, the exception of the
/// lowest index is thrown here, so that an error does not depend on timing. Calls may nest: all share one
/// pool of threads.
void parallelFor(std::size_t count, const std::function<void(std::size_t)>& work);

} // namespace trestle
