#pragma once

#include "core/base/error.h"

#include <bit>
#include <vector>

namespace trestle {
class Source;
}

// An archive is a data file and a name file of one stem, whose extensions may be in any letter case.
namespace trestle::totem {

bool hasDataExtension(const Path& path);
bool hasNameExtension(const Path& path);
/// The byte order that the extension suggests.
std::endian likelyOrderOf(const Path& path);

/// The data file of the pair that `path` is either file of. It need not exist.
Path dataFileOf(const Path& path);
Path dataFileOf(const Source& source, const Path& name);
/// It need not exist. A data file with a foreign extension keeps that, and its name file adds one.
Path nameFileOf(const Path& dataFile, std::endian order);
/// Those that exist.
std::vector<Path> nameFilesOf(const Source& source, const Path& dataFile);
/// The name beside which the name file is, if `dataFile` is a link.
Path locationOfPair(const Source& source, const Path& dataFile);

} // namespace trestle::totem
