#pragma once

#include "core/io/file.h"

namespace trestle::ratchet {

enum class FileType { Foreign, Disc, Level, TieClass };

/// By content. Throws an Error that says what the file is if it is a relative that cannot be opened.
FileType identify(const File& file);

} // namespace trestle::ratchet
