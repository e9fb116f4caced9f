#include "app/cli/commands.h"
#include "app/cli/printing.h"
#include "core/base/text.h"
#include "core/document/value_json.h"
#include "formats/all_formats.h"

#include <set>

// The report is meant to be pasted into a bug report, so it names files but never their folders.
namespace trestle::cli {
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

struct VerifiedFile {
    Path path;
    Verification result;

    std::string name() const { return printable(toText(path.filename())); }

    List lines(const std::vector<std::string>& texts) const {
        List list;
        for (const std::string& text : texts) {
            list.emplace_back(withoutFolder(text, path));
        }
        return list;
    }

    Record fields() const {
        return {{"file", name()},
                {"totals", result.totals},
                {"notes", lines(result.notes)},
                {"disagreements", lines(result.disagreements)}};
    }

    void show() const {
        print("{}: {}\n", name(), counted(result.disagreements.size(), "disagreement"));
        for (const auto& [total, value] : result.totals) {
            const auto* text = value.getIf<std::string>();
            print("  {}: {}\n", total, text != nullptr ? printable(*text) : jsonText(nullptr, value));
        }
        for (const std::string& note : result.notes) {
            print("  note: {}\n", withoutFolder(note, path));
        }
        for (const std::string& disagreement : result.disagreements) {
            print("  disagreement: {}\n", withoutFolder(disagreement, path));
        }
    }
};

/// Each level once, by its main file. What Trestle itself has kept or staged is left out.
std::set<Path> gameFilesBelow(const Path& folder) {
    namespace fs = std::filesystem;
    std::set<Path> files;
    std::error_code code;
    fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, code);
    for (; !code && entry != fs::recursive_directory_iterator(); entry.increment(code)) {
        const std::string name = toText(entry->path().filename());
        std::error_code ignored;
        if (name.find(".original") != std::string::npos || name.find(".trestle-") != std::string::npos) {
            entry.disable_recursion_pending();
        } else if (entry->is_regular_file(ignored)) {
            try {
                if (extensionOf(entry->path()) == ".vpk") {
                    const auto levels = allFormats().entries(entry->path()).value_or(std::vector<Path>());
                    files.insert(levels.begin(), levels.end());
                } else if (allFormats().recognises(entry->path())) {
                    files.insert(allFormats().mainFile(entry->path()));
                }
            } catch (const Error&) {
                // An archive or an entity file is recognised too, but only so that it can be named.
                const std::string extension = extensionOf(entry->path());
                if (std::ranges::any_of(allFormats().extensions(), [&](const std::string& known) {
                        return extension == "." + lowerCase(known);
                    })) {
                    files.insert(entry->path());
                }
            }
        }
    }
    if (code) {
        fail("cannot read the folder: {}", code.message());
    }
    if (files.empty()) {
        fail("the folder contains no level, map or disc image");
    }
    return files;
}

ExitStatus verifyFolder(const Invocation& call) {
    const std::set<Path> paths = gameFilesBelow(toPath(call.file));
    if (!call.json) {
        print("Trestle " TRESTLE_VERSION "\n");
    }
    List files;
    List disagreements;
    std::size_t unreadable = 0;
    for (const Path& path : paths) {
        VerifiedFile file{path};
        try {
            file.result = allFormats().verify(path, call.level);
        } catch (const Error& error) {
            file.result.disagreements.push_back(
                fmt::format("cannot be read: {}", withoutFolder(error.what(), path)));
            ++unreadable;
        }
        files.emplace_back(file.fields());
        for (const std::string& line : file.result.disagreements) {
            disagreements.emplace_back(file.name() + ": " + withoutFolder(line, path));
        }
        if (!call.json) {
            file.show();
            flushOutput();
        }
    }
    if (call.json) {
        printJson(nullptr, Record{{"version", TRESTLE_VERSION},
                                  {"totals", Record{{"files", paths.size()}, {"unreadable", unreadable}}},
                                  {"files", files},
                                  {"disagreements", disagreements}});
    } else {
        print("{}, {} unreadable, {}\n", counted(paths.size(), "file"), unreadable,
              counted(disagreements.size(), "disagreement"));
    }
    return disagreements.empty() ? Done : Found;
}

} // namespace

ExitStatus runVerify(const Invocation& call) {
    const Path path = toPath(call.file);
    if (std::error_code ignored; std::filesystem::is_directory(path, ignored)) {
        return verifyFolder(call);
    }
    const VerifiedFile file{path, allFormats().verify(path, call.level)};
    if (call.json) {
        Record fields = file.fields();
        fields.insert(fields.begin(), {"version", TRESTLE_VERSION});
        printJson(nullptr, fields);
    } else {
        print("Trestle " TRESTLE_VERSION "\n");
        file.show();
    }
    return file.result.disagreements.empty() ? Done : Found;
}

} // namespace trestle::cli
