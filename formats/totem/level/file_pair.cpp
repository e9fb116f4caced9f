#include "formats/totem/level/file_pair.h"

#include "core/base/text.h"
#include "core/io/file.h"
#include "formats/totem/codec/stream.h"

namespace trestle::totem {
namespace {

/// `wanted`, or else a file that differs from it only in letter case.
Path inAnyCase(const Path& wanted) {
    if (fileExists(wanted)) {
        return wanted;
    }
    const std::string name = lowerCase(toText(wanted.filename()));
    std::vector<Path> matches;
    std::error_code error;
    std::filesystem::directory_iterator entry(wanted.has_parent_path() ? wanted.parent_path() : ".", error);
    for (; !error && entry != std::filesystem::directory_iterator(); entry.increment(error)) {
        if (lowerCase(toText(entry->path().filename())) == name) {
            matches.push_back(wanted.parent_path() / entry->path().filename());
        }
    }
    const auto sameStem =
        std::ranges::find(matches, wanted.stem(), [](const Path& path) { return path.stem(); });
    if (sameStem != matches.end()) {
        return *sameStem;
    }
    // A file of another stem belongs to a pair of its own, if it has a partner of that stem.
    for (const Path& match : matches) {
        std::string partner = toText(match.extension());
        partner[1] = static_cast<char>(partner[1] ^ ('D' ^ 'N'));
        if (!fileExists(Path(match).replace_extension(toPath(partner)))) {
            return match;
        }
    }
    return wanted;
}

/// The other file of the pair, whose extension starts with N in place of D, or D in place of N.
Path partnerOf(Path path) {
    std::string extension = toText(path.extension());
    extension[1] = static_cast<char>(extension[1] ^ ('D' ^ 'N'));
    return inAnyCase(path.replace_extension(toPath(extension)));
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
    return hasNameExtension(path) ? partnerOf(path) : path;
}

Path nameFileOf(const Path& dataFile, std::endian order) {
    return hasDataExtension(dataFile) ? partnerOf(dataFile)
                                      : withSuffix(dataFile, order == gameCubeOrder ? ".NGC" : ".NPS");
}

} // namespace trestle::totem
