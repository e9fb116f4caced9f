#pragma once

#include "core/io/file.h"

namespace trestle::exchange {

/// Throws an Error if a PLY file cannot hold what its header promises. Assimp 5.2 never returns from a
/// header that has no end, allocates for any count, and repeats the last line of a file that is cut off.
void requireWholePly(const File& file);
/// The same for the content of a file.
void requireWholePlyContent(std::string_view text);

} // namespace trestle::exchange
