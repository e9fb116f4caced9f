#pragma once

#include "core/base/error.h"

#include <bit>
#include <vector>

// An archive is a data file and a name file of one stem, whose extensions may be in any letter case.
namespace trestle::totem {

bool hasDataExtension(const Path& path);
bool hasNameExtension(const Path& path);
/// The byte order that the extension suggests.
std::endian likelyOrderOf(const Path& path);

/// The data file of the pair that `path` is either file of. It need not exist.
Path dataFileOf(const Path& path);
/// It need not exist. A data file with a foreign extension keeps that, and its name file adds one.
Path nameFileOf(const Path& dataFile, std::endian order);
/// Those that exist.
std::vector<Path> nameFilesOf(const Path& dataFile);
/// The path beside which the name file is, if `dataFile` is a link.
Path locationOfPair(const Path& dataFile);

} // namespace trestle::totem
