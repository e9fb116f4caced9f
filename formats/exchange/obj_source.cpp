#include "core/base/text.h"
#include "formats/exchange/model_source.h"
#include "formats/exchange/model_text.h"
#include "formats/exchange/mtl_reader.h"
#include "formats/exchange/named_files.h"

#include <set>

namespace trestle::exchange {
namespace {

constexpr std::string_view defaultObjMaterial = "DefaultMaterial";

bool startsLikeNumber(std::string_view word) {
    word.remove_prefix(word.starts_with('-') || word.starts_with('+') ? 1 : 0);
    word.remove_prefix(word.starts_with('.') ? 1 : 0);
    if (!word.empty() && word.front() >= '0' && word.front() <= '9') {
        return true;
    }
    const std::string start = lowerCase(word.substr(0, 3));
    return start == "nan" || start == "inf";
}

/// Writes the statements again, one to a line. Assimp skips an indented line, and a vertex whose numbers it
/// cannot count, which shifts every index after it.
class ObjRewriter {
public:
    explicit ObjRewriter(const Path& path) : path_(path) {}

    void add(const Statement& statement) {
        static const std::set<std::string, std::less<>> withoutEffect{"s", "mg", "vp", "shadow_obj",
                                                                      "trace_obj"};
        const std::string_view keyword = statement.keyword;
        if (keyword == "v" || keyword == "vn" || keyword == "vt") {
            addVector(keyword, statement.arguments);
        } else if (keyword == "f" || keyword == "l" || keyword == "p") {
            addElement(keyword, statement.arguments);
        } else if (keyword == "o" || keyword == "g") {
            // Assimp ends a name at a space, before any _LOD1.
            std::string name(statement.arguments);
            std::ranges::replace(name, ' ', '_');
            fmt::format_to(std::back_inserter(lines_), "{} {}\n", keyword, name);
        } else if (keyword == "usemtl") {
            const std::string_view name = unquotedName(statement.arguments);
            fmt::format_to(std::back_inserter(lines_), "usemtl {}\n",
                           name.empty() ? defaultObjMaterial : name);
            usedMaterials_.emplace(name);
        } else if (keyword == "mtllib") {
            addLibraries(statement.arguments);
        } else if (!withoutEffect.contains(keyword) && unknown_.size() < 8) {
            unknown_.insert(printable(keyword.substr(0, 20)));
        }
    }

    ModelSource finish() {
        const std::string unknown = fmt::format("\"{}\"", fmt::join(unknown_, "\", \""));
        if (!hasElements_) {
            fail("the model has no faces{}", unknown_.empty() ? "" : ", and Trestle cannot use " + unknown);
        }
        if (!unknown_.empty()) {
            source_.warnings.push_back("skipped the lines that start with " + unknown);
        }
        for (const std::string& name : usedMaterials_) {
            if (!libraries_.empty() && !source_.materials.contains(name) && !name.empty()) {
                source_.warnings.push_back(
                    fmt::format("the material \"{}\" is not in the material file, and gets a plain colour",
                                printable(name)));
            }
        }
        // Assimp would give the faces before the first usemtl that one's material.
        lines_.insert(0, fmt::format("usemtl {}\n", usedMaterials_.empty() && !lastMaterial_.empty()
                                                        ? lastMaterial_
                                                        : defaultObjMaterial));
        source_.content = std::move(lines_);
        return std::move(source_);
    }

private:
    void addVector(std::string_view keyword, std::string_view arguments) {
        std::array<std::string_view, 6> numbers;
        std::size_t count = 0;
        for (arguments = arguments.substr(0, arguments.find(" #")); !arguments.empty() && count < 6;
             ++count) {
            numbers[count] = takeWord(arguments);
            if (!startsLikeNumber(numbers[count])) {
                fail("\"{}\" is not a number", printable(numbers[count]));
            }
        }
        if (const std::size_t least = keyword == "vt" ? 1 : 3; count < least) {
            fail("\"{}\" needs {}, and has {}", keyword, counted(least, "number"), count);
        }
        // A position may have a weight or a colour after it.
        count = keyword == "v" && count != 5 ? count : std::min<std::size_t>(count, 3);
        lines_ += keyword;
        for (const std::string_view number : std::span(numbers).first(count)) {
            lines_.append(number.starts_with('.') ? " 0" : " ").append(number);
        }
        lines_ += count == 1 ? " 0\n" : "\n";
    }

    void addElement(std::string_view keyword, std::string_view arguments) {
        arguments = arguments.substr(0, arguments.find('#'));
        hasElements_ = true;
        lines_ += keyword;
        while (!arguments.empty()) {
            lines_ += ' ';
            addCorner(takeWord(arguments));
        }
        lines_ += '\n';
    }

    /// Assimp reads "007" as three indices.
    void addCorner(std::string_view corner) {
        bool inNumber = false;
        for (std::size_t place = 0; place < corner.size(); ++place) {
            const char letter = corner[place];
            const bool isDigit = letter >= '0' && letter <= '9';
            if (!isDigit && letter != '/' && letter != '-' && letter != '+') {
                fail("\"{}\" is not a vertex number", printable(corner));
            }
            const bool isLast = place + 1 == corner.size() || corner[place + 1] == '/';
            if (letter != '+' && (letter != '0' || inNumber || isLast)) {
                lines_ += letter;
                inNumber = isDigit;
            }
        }
    }

    /// Spaces may be part of one name, or lie between several.
    void addLibraries(std::string_view names) {
        if (const std::optional<Path> whole = findNamedFile(path_, names)) {
            addLibrary(*whole);
            return;
        }
        std::vector<std::string_view> missing;
        const std::size_t before = libraries_.size();
        for (std::string_view rest = names; !rest.empty();) {
            const std::size_t closing = rest.starts_with('"') ? rest.find('"', 1) : std::string_view::npos;
            const std::string_view name =
                closing == std::string_view::npos ? takeWord(rest) : rest.substr(0, closing + 1);
            rest = closing == std::string_view::npos ? rest : trimmed(rest.substr(closing + 1));
            if (const std::optional<Path> found = findNamedFile(path_, name)) {
                addLibrary(*found);
            } else {
                missing.push_back(name);
            }
        }
        if (libraries_.size() == before && !missing.empty()) {
            // The two files may have been renamed together.
            const std::optional<Path> namesake = findNamedFile(path_, toText(path_.stem()) + ".mtl");
            if (namesake) {
                addLibrary(*namesake);
                return;
            }
            missing = {names};
        }
        for (const std::string_view name : missing) {
            source_.warnings.push_back(
                fmt::format("the material file \"{}\" is missing, and with it the textures",
                            printable(unquotedName(name))));
        }
    }

    void addLibrary(const Path& library) {
        if (!libraries_.insert(library).second) {
            return;
        }
        try {
            for (MaterialSource& material : readMaterialLibrary(library, source_.warnings)) {
                if (library.parent_path() != path_.parent_path()) {
                    findBesideLibrary(library, material.texture);
                    findBesideLibrary(library, material.alphaMap);
                }
                lastMaterial_ = material.name;
                source_.materials[lastMaterial_] = std::move(material);
            }
        } catch (const Error& error) {
            source_.warnings.push_back(fmt::format("skipped the materials of {}", error.what()));
        }
    }

    static void findBesideLibrary(const Path& library, std::string& name) {
        if (const std::optional<Path> found = findNamedFile(library, name)) {
            name = toPortableText(absolutePath(*found));
        }
    }

    const Path& path_;
    ModelSource source_;
    std::string lines_;
    bool hasElements_ = false;
    std::set<Path> libraries_;
    std::set<std::string> usedMaterials_;
    std::string lastMaterial_;
    std::set<std::string> unknown_;
};

} // namespace

ModelSource prepareObj(const Path& path, std::string bytes) {
    ObjRewriter rewriter(path);
    forEachStatement(decodeModelText(std::move(bytes)),
                     [&](const Statement& statement) { rewriter.add(statement); });
    return rewriter.finish();
}

} // namespace trestle::exchange
