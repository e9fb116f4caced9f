#include "core/base/text.h"
#include "core/document/format.h"
#include "core/sources/disc_source.h"
#include "core/sources/folder_source.h"
#include "core/sources/iso9660.h"

#include <map>
#include <set>

// The part of FormatList that finds levels inside archives.
namespace trestle {
namespace {

bool isFolderOnDisk(const Path& path) {
    return sortOfFile(path) == FileSort::Folder;
}

/// A game that keeps its levels outside the file system. Later formats need not read that.
bool opensDiscItself(const Format& format, const File& file) {
    return iso9660::isImage(file) && format.recognise(localFiles(), file.path()).accepted;
}

/// Its stem or, where that is not its alone, its path in the archive.
std::string labelOfEntry(const Path& level, const std::map<Path, int>& stems) {
    const std::optional<PackedPath> packed =
        stems.at(level.stem()) > 1 ? splitPackedPath(level) : std::nullopt;
    return printable(packed ? toPortableText(packed->name) : toText(level.stem()));
}

std::string listOfEntries(const std::vector<Path>& levels) {
    std::map<Path, int> stems;
    for (const Path& level : levels) {
        ++stems[level.stem()];
    }
    std::vector<std::string> names;
    std::ranges::transform(levels, std::back_inserter(names),
                           [&](const Path& level) { return labelOfEntry(level, stems); });
    return fmt::format("{}", fmt::join(names, ", "));
}

} // namespace

std::optional<PackedPath> splitPackedPath(const Path& path) {
    Path outer = path;
    while (outer.has_relative_path() && !fileExists(outer)) {
        outer = outer.parent_path();
    }
    if (outer == path || !outer.has_relative_path() || isFolderOnDisk(outer)) {
        return std::nullopt;
    }
    return PackedPath{outer, path.lexically_relative(outer)};
}

std::shared_ptr<const Source> FormatList::findArchive(const Path& path) const {
    if (!fileExists(path) || isFolderOnDisk(path)) {
        return nullptr;
    }
    const File file(path);
    for (const Format* format : formats_) {
        if (std::shared_ptr<const Source> found = format->archive(file)) {
            return found;
        }
        if (opensDiscItself(*format, file)) {
            break;
        }
    }
    return nullptr;
}

std::shared_ptr<const Source> FormatList::archive(const Path& path) const {
    return namingFile(path, [&]() -> std::shared_ptr<const Source> {
        if (std::shared_ptr<const Source> found = findArchive(path)) {
            return found;
        }
        if (isDiscImage(File(path))) {
            return openDisc(path);
        }
        // A relative that cannot be read says what it is.
        formatOf(path);
        fail("is not an archive or a disc image");
    });
}

std::optional<std::vector<Path>> FormatList::entries(const Path& path) const {
    const bool isFolder = isFolderOnDisk(path);
    std::optional<std::vector<Path>> levels;
    std::optional<Error> failure;
    std::set<std::string> seen;
    for (const Format* format : formats_) {
        for (const Path& file : isFolder ? format->archivesIn(path) : std::vector{path}) {
            try {
                const auto source = fileExists(file) ? format->archive(File(file)) : nullptr;
                if (source && !levels) {
                    levels.emplace();
                }
                for (const Path& name : source ? format->levelsIn(*source) : std::vector<Path>()) {
                    // A game has each level once for each language.
                    if (seen.insert(lowerCase(toText(name))).second) {
                        levels->push_back(source->pathOf(name));
                    }
                }
            } catch (const Error& error) {
                failure = error.inFile(file);
            }
        }
        if (levels || failure) {
            break;
        }
        if (!isFolder && fileExists(path) && opensDiscItself(*format, File(path))) {
            break;
        }
    }
    if (failure && seen.empty()) {
        throw Error(*failure);
    }
    if (levels) {
        std::ranges::sort(*levels, {}, &Path::filename);
    }
    return levels;
}

Path FormatList::chooseEntry(const Path& path, const std::optional<std::string>& wanted) const {
    return namingFile(path, [&] {
        const std::optional<std::vector<Path>> levels = entries(path);
        if (!levels) {
            if (wanted && fileExists(path)) {
                fail("--entry does not apply: this is not an archive, or a game's folder");
            }
            return path;
        }
        if (levels->empty()) {
            fail("it contains no level; trestle-cli files lists what it has");
        }
        if (!wanted && levels->size() > 1) {
            fail("choose a level with --entry: {}", listOfEntries(*levels));
        }
        std::string name = lowerCase(wanted.value_or(""));
        std::ranges::replace(name, '\\', '/');
        std::vector<Path> matches;
        std::ranges::copy_if(*levels, std::back_inserter(matches), [&](const Path& level) {
            return !wanted || lowerCase(toText(level.stem())) == name ||
                   lowerCase(toPortableText(level)).ends_with("/" + name);
        });
        if (matches.size() == 1) {
            return matches.front();
        }
        if (!matches.empty()) {
            fail("\"{}\" may mean {}; give its path", printable(*wanted), listOfEntries(matches));
        }
        fail("there is no level \"{}\"; the levels are {}", printable(*wanted), listOfEntries(*levels));
    });
}

} // namespace trestle
