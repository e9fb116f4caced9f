#pragma once

#include "core/io/file.h"

#include <system_error>

// What each operating system does its own way. MinGW's std::filesystem stops at 260 characters, and knows no
// links or network paths, so nothing else asks it about a file.
namespace trestle::system {

std::error_code rename(const Path& from, const Path& to);
/// A file or an empty folder. It is no error if there is none.
std::error_code remove(const Path& path);
std::error_code createFolders(const Path& path);
/// What rename() over it or remove() would fail with, as far as that can be known beforehand.
std::error_code checkReplaceable(const Path& path);
std::error_code flush(int descriptor);

/// Whether it failed because another program has the file open.
bool isHeld(const std::error_code& code);
std::string describe(const std::error_code& code);

} // namespace trestle::system
