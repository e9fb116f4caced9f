#include "formats/exchange/named_files.h"

#include "core/base/text.h"
#include "core/io/file.h"

#include <QUrl>

namespace trestle::exchange {
namespace {

/// Follows `steps` from `folder`, taking another letter case for a step that does not exist as written.
std::optional<Path> fileInAnyCase(Path folder, const Path& steps) {

    if (sortOfFile(folder / steps) == FileSort::Regular) {
        return folder / steps;
    }
    for (const Path& step : steps) {
        if (fileExists(folder / step)) {
            folder /= step;
            continue;
        }
        const std::string wanted = lowerCase(toText(step));
        std::vector<Path> alike = filesIn(folder);
        std::erase_if(alike, [&](const Path& path) { return lowerCase(toText(path.filename())) != wanted; });
        if (alike.empty()) {
            return std::nullopt;
        }
        folder = *std::ranges::min_element(alike);
    }
    return sortOfFile(folder) == FileSort::Regular ? std::optional(folder) : std::nullopt;
}

Path pathAsWritten(std::string name) {
    constexpr std::string_view scheme = "file://";
    std::ranges::replace(name, '\\', '/');
    if (name.starts_with(scheme)) {
        // "file:///C:/a.png" names a drive.
        name.erase(0, scheme.size() + (name.find(":/", scheme.size()) == scheme.size() + 2 ? 1 : 0));
    }
    return toPath(name);
}

} // namespace

std::string_view unquotedName(std::string_view name) {
    const bool quoted = name.size() >= 2 && name.front() == name.back() && name.find_first_of("\"'") == 0;
    return quoted ? name.substr(1, name.size() - 2) : name;
}

std::optional<Path> findNamedFile(const Path& owner, std::string_view name) {
    const std::string plain(unquotedName(name));
    const std::string decoded = QUrl::fromPercentEncoding(QByteArray::fromStdString(plain)).toStdString();
    for (const Path& written : {pathAsWritten(plain), pathAsWritten(decoded)}) {
        const Path file = written.filename();
        for (const Path& steps : {written, file, written.parent_path().filename() / file, "textures" / file,
                                  withSuffix(owner.stem(), ".fbm") / file}) {
            if (std::optional<Path> found = fileInAnyCase(owner.parent_path(), steps)) {
                return found;
            }
        }
    }
    return std::nullopt;
}

} // namespace trestle::exchange
