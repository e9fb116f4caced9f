#include "core/document/format.h"

#include "core/base/text.h"
#include "core/io/backup.h"
#include "core/io/original_files.h"
#include "core/io/save_steps.h"

namespace trestle {
namespace {

int chooseLevel(const Container& container, std::optional<int> wanted) {
    if (container.levels.empty()) {
        fail("this {} contains no level", container.title);
    }
    std::vector<std::string> names;
    for (const Container::Level& level : container.levels) {
        if (wanted ? level.number == *wanted : container.levels.size() == 1) {
            return level.number;
        }
        names.push_back(fmt::format("{} ({})", level.number, level.name));
    }
    if (wanted) {
        fail("there is no level {}; the levels are {}", *wanted, fmt::join(names, ", "));
    }
    fail("choose a level with --level: {}", fmt::join(names, ", "));
}

} // namespace

std::optional<Container> Format::container(const File& /*file*/) const {
    return std::nullopt;
}

bool Format::canRestore(const Path& path) const {
    return hasOriginalFiles(path);
}

void Format::restore(const Path& path) const {
    restoreOriginalFiles(path);
}

OriginalFile Format::original(const Path& path) const {
    const Path kept = originalOf(path);
    return {kept, File(kept).size()};
}

Verification Format::verify(const File& file, std::optional<int> level, Progress& progress) const {
    return open(file, level, progress)->verify(progress);
}

std::vector<Path> Format::siblings(const Path& /*path*/) const {
    return {};
}

Path Format::backupPath(const Path& path) const {
    return originalOf(path).parent_path();
}

FormatList::FormatList(std::vector<const Format*> formats, std::vector<std::string> extensions)
    : formats_(std::move(formats)), extensions_(std::move(extensions)) {}

Path FormatList::mainFile(const Path& path) const {
    return namingFile(path, [&] { return formatOf(File(path)).mainFile(path); });
}

std::optional<Container> FormatList::container(const Path& path) const {
    return namingFile(path, [&] {
        completeInterruptedSave(path);
        const File file(path);
        return formatOf(file).container(file);
    });
}

Snapshot FormatList::open(const Path& path, std::optional<int> level, Progress& progress) const {
    return namingFile(path, [&]() -> Snapshot {
        completeInterruptedSave(path);
        const File file(path);
        const Format& format = formatOf(file);
        const std::optional<Container> levels = format.container(file);
        return format.open(file, levels ? std::optional(chooseLevel(*levels, level)) : std::nullopt,
                           progress);
    });
}

bool FormatList::canRestore(const Path& path) const {
    try {
        return formatOf(File(path)).canRestore(mainFile(path));
    } catch (const Error&) {
        return hasOriginalFiles(path);
    }
}

void FormatList::restore(const Path& path) const {
    namingFile(path, [&] {
        completeInterruptedSave(path);
        // Kept files can be put back even if what replaced them is no longer readable.
        if (hasOriginalFiles(path)) {
            restoreOriginalFiles(path);
            return;
        }
        const Format& format = formatOf(File(path));
        format.restore(format.mainFile(path));
    });
}

OriginalFile FormatList::original(const Path& path) const {
    return namingFile(path, [&] { return formatOf(File(path)).original(mainFile(path)); });
}

Verification FormatList::verify(const Path& path, std::optional<int> level, Progress& progress) const {
    return namingFile(path, [&] {
        completeInterruptedSave(path);
        const File file(path);
        const Format& format = formatOf(file);
        const std::optional<Container> levels = format.container(file);
        return format.verify(
            file, levels && level ? std::optional(chooseLevel(*levels, level)) : std::nullopt, progress);
    });
}

bool FormatList::recognises(const Path& path) const {
    const File file(path);
    return file.size() != 0 && std::ranges::any_of(formats_, [&](const Format* format) {
               try {
                   return format->recognises(file);
               } catch (const Error&) {
                   return true;
               }
           });
}

void FormatList::requireApart(const Path& target, const Path& level) const {
    const auto mainOrItself = [this](const Path& path) {
        try {
            return mainFile(path);
        } catch (const Error&) {
            return path;
        }
    };
    const auto isTarget = [&](const Path& sibling) { return isSameFile(sibling, target); };
    if (isSameFile(mainOrItself(target), mainOrItself(level)) ||
        std::ranges::any_of(siblings(level), isTarget)) {
        throw Error("is a file of the level itself, which this output would replace; choose another name")
            .inFile(target);
    }
    requireNoDiscImage(target);
}

std::vector<std::string> FormatList::restoreWarnings(const Path& path) const {
    const Format* format = findFormat(path);
    const Path backup =
        format != nullptr ? format->backupPath(format->mainFile(path)) : originalOf(path).parent_path();
    std::vector<std::string> warnings;
    if (const Path oldest = withSuffix(backup, ".1"); fileExists(oldest)) {
        warnings.push_back(
            fmt::format("This backup was made after another program had changed the level, and may "
                        "include earlier edits. The oldest backup is {}",
                        toText(oldest)));
    }
    const auto isOurs = [](const Path& copy) { return extensionOf(copy).starts_with(".trestle-"); };
    if (std::ranges::any_of(filesIn(backup), isOurs)) {
        warnings.emplace_back("This backup includes earlier edits: Trestle had already saved the level under "
                              "another name when it was made");
    }
    return warnings;
}

std::vector<Path> FormatList::siblings(const Path& path) const {
    const Format* format = findFormat(path);
    return format != nullptr ? format->siblings(format->mainFile(path)) : std::vector<Path>();
}

void FormatList::requirePatchable(const Path& path) const {
    if (const Format* format = findFormat(path)) {
        namingFile(path, [&] { format->requirePatchable(path); });
    }
}

const Format* FormatList::findFormat(const Path& path) const {
    try {
        return &formatOf(File(path));
    } catch (const Error&) {
        return nullptr;
    }
}

const Format& FormatList::formatOf(const File& file) const {
    if (file.size() == 0) {
        throw Error("start", 0, "the file is empty");
    }
    for (const Format* format : formats_) {
        if (format->recognises(file)) {
            return *format;
        }
    }
    const Bytes start = file.read(0, std::min<std::uint64_t>(file.size(), 8), "start");
    throw Error("start", 0,
                fmt::format("not a supported level, map or disc image; it starts with the bytes {:02X}",
                            fmt::join(start, " ")));
}

} // namespace trestle
