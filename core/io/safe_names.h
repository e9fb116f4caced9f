#pragma once

#include "core/io/file.h"

// Names from a game's files, as names on disk. They are the same on every system, so that the files can be
// shared.
namespace trestle {

/// What Windows forbids becomes "_", and a name that it reserves, such as CON, gets one in front.
std::string safeFileName(std::string_view name);

/// For relative paths: each step made safe, and "~2" added to a file that would otherwise be the same as an
/// earlier one, or as a folder, in any letter case.
std::vector<Path> safePaths(const std::vector<Path>& paths);

} // namespace trestle
