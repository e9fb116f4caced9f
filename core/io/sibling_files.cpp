#include "core/io/sibling_files.h"

#include "core/base/text.h"
#include "core/io/file.h"

namespace trestle {

SiblingFiles::SiblingFiles(const Path& mainFile) : SiblingFiles(mainFile, filesIn(mainFile.parent_path())) {}

SiblingFiles::SiblingFiles(const Path& mainFile, const std::vector<Path>& folder) : mainFile_(mainFile) {
    const std::string stem = lowerCase(toText(mainFile.stem()));
    for (const Path& path : folder) {
        if (std::string name = lowerCase(toText(path.filename())); name.starts_with(stem)) {
            names_.emplace(std::move(name), path.filename());
        }
    }
}

Path SiblingFiles::find(const Path& wanted) const {
    const auto named = [&](const Path& path) {
        std::vector<Path> found;
        const auto range = names_.equal_range(lowerCase(toText(path.filename())));
        std::transform(range.first, range.second, std::back_inserter(found),
                       [](const auto& entry) { return entry.second; });
        return found;
    };
    std::vector<Path> matches = named(wanted);
    if (std::ranges::count(matches, wanted.filename()) > 0) {
        return wanted;
    }
    // BOX.BSP beside box.bsp is another level, and keeps the files that are spelled its way.
    for (const Path& other : named(mainFile_)) {
        if (other.stem() != mainFile_.stem() && !isSameFile(mainFile_.parent_path() / other, mainFile_)) {
            std::erase_if(matches, [&](const Path& name) {
                return !toText(name).starts_with(toText(mainFile_.stem()));
            });
        }
    }
    if (matches.size() > 1) {
        std::ranges::sort(matches);
        throw Error(fmt::format("{} and {} differ only in letter case; remove the one that is not in use",
                                toText(matches[0]), toText(matches[1])))
            .inFile(mainFile_);
    }
    return matches.empty() ? wanted : wanted.parent_path() / matches.front();
}

Path renamedSibling(const Path& name, const Path& oldMain, const Path& newMain) {
    const std::string text = toText(name);
    for (const auto& [from, to] : {std::pair(oldMain, newMain), std::pair(oldMain.stem(), newMain.stem())}) {
        if (const std::string start = lowerCase(toText(from));
            oldMain != newMain && lowerCase(text).starts_with(start)) {
            return withSuffix(to, text.substr(start.size()));
        }
    }
    return name;
}

Path levelLocation(const Path& mainFile, const std::function<std::vector<Path>(const Path&)>& siblingsOf) {
    Path target = resolved(mainFile);
    if (!isSymbolicLink(mainFile)) {
        return target;
    }
    Path link = resolved(absolutePath(mainFile).parent_path()) / mainFile.filename();
    const std::vector<Path> ofLink = siblingsOf(link);
    const std::vector<Path> ofTarget = siblingsOf(target);
    if (ofTarget.empty() && !ofLink.empty()) {
        return link;
    }
    for (const Path& sibling : ofLink) {
        if (std::ranges::none_of(ofTarget, [&](const Path& other) { return isSameFile(sibling, other); })) {
            throw Error(fmt::format("is a link to {}, and each of the two has its own files beside it ({}); "
                                    "open the target, or replace the link with a copy",
                                    toText(target), toText(sibling.filename())))
                .inFile(mainFile);
        }
    }
    return target;
}

} // namespace trestle
