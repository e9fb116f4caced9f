#include "formats/totem/level/file_pair.h"

#include "core/base/text.h"
#include "core/io/file.h"
#include "core/io/sibling_files.h"
#include "formats/totem/codec/stream.h"

namespace trestle::totem {
namespace {

/// The other file of the pair, whose extension starts with N in place of D, or D in place of N.
Path partnerOf(const Path& path) {
    std::string extension = toText(path.extension());
    extension[1] = static_cast<char>(extension[1] ^ ('D' ^ 'N'));
    return SiblingFiles(path).find(Path(path).replace_extension(toPath(extension)));
}

} // namespace

bool hasDataExtension(const Path& path) {
    return extensionOf(path) == ".dgc" || extensionOf(path) == ".dps";
}

bool hasNameExtension(const Path& path) {
    return extensionOf(path) == ".ngc" || extensionOf(path) == ".nps";
}

std::endian likelyOrderOf(const Path& path) {
    return extensionOf(path) == ".dps" || extensionOf(path) == ".nps" ? ps2Order : gameCubeOrder;
}

Path dataFileOf(const Path& path) {
    if (!hasNameExtension(path)) {
        return path;
    }
    const Path beside = partnerOf(path);
    const Path target = resolved(path);
    return !fileExists(beside) && hasNameExtension(target) && fileExists(partnerOf(target))
               ? partnerOf(target)
               : beside;
}

std::vector<Path> nameFilesOf(const Path& dataFile) {
    std::vector<Path> paths;
    for (const std::endian order : {gameCubeOrder, ps2Order}) {
        if (const Path path = nameFileOf(dataFile, order);
            fileExists(path) && std::ranges::count(paths, path) == 0) {
            paths.push_back(path);
        }
    }
    return paths;
}

Path locationOfPair(const Path& dataFile) {
    return levelLocation(dataFile, nameFilesOf);
}

Path nameFileOf(const Path& dataFile, std::endian order) {
    return hasDataExtension(dataFile) ? partnerOf(dataFile)
                                      : withSuffix(dataFile, order == gameCubeOrder ? ".NGC" : ".NPS");
}

} // namespace trestle::totem
