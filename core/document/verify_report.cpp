#include "core/document/verify_report.h"

#include "core/base/text.h"
#include "core/document/value_json.h"
#include "core/sources/disc_source.h"

#include <set>

namespace trestle {
namespace {

std::string withoutFolder(std::string text, const Path& file) {
    for (const Path& folder : {resolved(file).parent_path(), file.parent_path()}) {
        const std::string prefix = printable(toText(folder / ""));
        for (std::size_t place = 0;
             !prefix.empty() && (place = text.find(prefix, place)) != std::string::npos;) {
            // Inside a word, it is part of something else, such as an ID.
            const bool startsPath = place == 0 || text[place - 1] == ' ' || text[place - 1] == '"';
            text.erase(place, startsPath ? prefix.size() : 0);
            place += startsPath ? 0 : 1;
        }
    }
    return printable(text);
}

void addLevelsOf(const FormatList& formats, const Path& file, std::set<Path>& levels) {
    try {
        if (const std::optional<std::vector<Path>> entries = formats.entries(file)) {
            levels.insert(entries->begin(), entries->end());
        } else if (extensionOf(file) != ".vpk" && formats.recognises(file)) {
            levels.insert(formats.mainFile(file));
        }
    } catch (const Error&) {
        // An archive or an entity file is recognised too, but only so that it can be named.
        if (std::ranges::any_of(formats.extensions(), [&](const std::string& known) {
                return extensionOf(file) == "." + lowerCase(known);
            })) {
            levels.insert(file);
        }
    }
}

/// Each level once, by its main file. What Trestle itself has kept or staged is left out.
std::set<Path> levelsBelow(const FormatList& formats, const Path& top, Progress& progress) {
    std::set<Path> levels;
    for (std::vector<Path> folders{top}; !folders.empty();) {
        const std::vector<Path> paths = filesIn(folders.back());
        folders.pop_back();
        for (const Path& path : paths) {
            progress.report(0);
            const std::string name = toText(path.filename());
            const bool isOurs =
                name.find(".original") != std::string::npos || name.find(".trestle-") != std::string::npos;
            const FileSort sort = isOurs ? FileSort::Other : sortOfFile(path);
            if (sort == FileSort::Folder && !isSymbolicLink(path)) {
                folders.push_back(path);
            } else if (sort == FileSort::Regular) {
                addLevelsOf(formats, path, levels);
            }
        }
    }
    if (levels.empty()) {
        fail("the folder contains no level, map or disc image");
    }
    return levels;
}

VerifiedFile withoutFolders(const Path& path, Verification result) {
    for (std::vector<std::string>* lines : {&result.notes, &result.disagreements}) {
        for (std::string& line : *lines) {
            line = withoutFolder(line, splitPackedPath(path).value_or(PackedPath{path}).archive);
        }
    }
    return {printable(toText(path.filename())), std::move(result)};
}

} // namespace

std::string VerifiedFile::text() const {
    std::string lines = fmt::format("{}: {}\n", name, counted(result.disagreements.size(), "disagreement"));
    for (const auto& [total, value] : result.totals) {
        const auto* words = value.getIf<std::string>();
        lines +=
            fmt::format("  {}: {}\n", total, words != nullptr ? printable(*words) : jsonText(nullptr, value));
    }
    for (const std::string& note : result.notes) {
        lines += "  note: " + note + "\n";
    }
    for (const std::string& disagreement : result.disagreements) {
        lines += "  disagreement: " + disagreement + "\n";
    }
    return lines;
}

VerifiedFile unreadableFile(const Path& path, const Error& error) {
    VerifiedFile file =
        withoutFolders(path, {.disagreements = {fmt::format("cannot be read: {}", error.what())}});
    file.isReadable = false;
    return file;
}

std::size_t VerifyReport::unreadable() const {
    return std::ranges::count(files, false, &VerifiedFile::isReadable);
}

std::size_t VerifyReport::disagreements() const {
    std::size_t count = 0;
    for (const VerifiedFile& file : files) {
        count += file.result.disagreements.size();
    }
    return count;
}

std::string VerifyReport::totalsText() const {
    return isOfMany ? fmt::format("{}, {} unreadable, {}\n", counted(files.size(), "file"), unreadable(),
                                  counted(disagreements(), "disagreement"))
                    : "";
}

VerifyReport verifyAll(const FormatList& formats, const Path& path, std::optional<int> level,
                       Progress& progress, const std::function<void(const VerifiedFile&)>& each) {
    const bool isFolder = sortOfFile(path) == FileSort::Folder;
    const std::vector<Path> entries =
        isFolder ? std::vector<Path>() : formats.entries(path).value_or(std::vector<Path>());
    VerifyReport report{.isOfMany = isFolder || entries.size() > 1};
    const std::set<Path> paths = isFolder          ? levelsBelow(formats, path, progress)
                                 : report.isOfMany ? std::set(entries.begin(), entries.end())
                                                   : std::set{path};
    for (const Path& file : paths) {
        const auto count = static_cast<double>(paths.size());
        Progress part(progress, static_cast<double>(report.files.size()) / count, 1 / count);
        try {
            report.files.push_back(withoutFolders(file, formats.verify(file, level, part)));
        } catch (const Error& error) {
            if (!report.isOfMany) {
                throw;
            }
            report.files.push_back(unreadableFile(file, error));
        }
        if (each) {
            each(report.files.back());
        }
    }
    return report;
}

} // namespace trestle
