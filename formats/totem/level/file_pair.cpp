#include "formats/totem/level/file_pair.h"

#include "core/base/text.h"
#include "core/sources/folder_source.h"
#include "formats/totem/codec/stream.h"

namespace trestle::totem {
namespace {

/// The other file of the pair, whose extension starts with N in place of D, or D in place of N.
Path partnerOf(const Source& source, const Path& path) {
    std::string extension = toText(path.extension());
    extension[1] = static_cast<char>(extension[1] ^ ('D' ^ 'N'));
    return source.siblingsOf(path).find(Path(path).replace_extension(toPath(extension)));
}

Path nameFileIn(const Source& source, const Path& dataFile, std::endian order) {
    return hasDataExtension(dataFile) ? partnerOf(source, dataFile)
                                      : withSuffix(dataFile, order == gameCubeOrder ? ".NGC" : ".NPS");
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
    return dataFileOf(localFiles(), path);
}

Path dataFileOf(const Source& source, const Path& name) {
    if (!hasNameExtension(name)) {
        return name;
    }
    const Path beside = partnerOf(source, name);
    const Path target = source.resolve(name);
    return !source.contains(beside) && hasNameExtension(target) && source.contains(partnerOf(source, target))
               ? partnerOf(source, target)
               : beside;
}

std::vector<Path> nameFilesOf(const Source& source, const Path& dataFile) {
    std::vector<Path> names;
    for (const std::endian order : {gameCubeOrder, ps2Order}) {
        if (const Path name = nameFileIn(source, dataFile, order);
            source.contains(name) && std::ranges::count(names, name) == 0) {
            names.push_back(name);
        }
    }
    return names;
}

Path locationOfPair(const Source& source, const Path& dataFile) {
    return source.locate(dataFile, [&](const Path& name) { return nameFilesOf(source, name); });
}

Path nameFileOf(const Path& dataFile, std::endian order) {
    return nameFileIn(localFiles(), dataFile, order);
}

} // namespace trestle::totem
