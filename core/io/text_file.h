#pragma once

#include "core/base/error.h"

namespace trestle {

/// A file that a user wrote, as UTF-8. Takes UTF-8 and UTF-16, with or without a byte order mark.
std::string readTextFile(const Path& path, std::uint64_t limit);

} // namespace trestle
