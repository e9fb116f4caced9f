#include "core/document/format.h"

#include "core/base/text.h"
#include "core/io/backup.h"
#include "core/io/original_files.h"
#include "core/io/save_steps.h"
#include "core/sources/folder_source.h"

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

Recognition Format::recognise(const Source& source, const Path& name) const {
    try {
        return {accepts(source, name)};
    } catch (const Error& error) {
        return {false, error};
    }
}

std::unique_ptr<Document> Format::openFrom(const Source& source, const Path& name, std::optional<int> level,
                                           Progress& progress) const {
    return open(source.open(name), level, progress);
}

bool Format::accepts(const Source& source, const Path& name) const {
    return recognises(source.open(name));
}

FormatList::FormatList(std::vector<const Format*> formats, std::vector<std::string> extensions)
    : formats_(std::move(formats)), extensions_(std::move(extensions)) {}

Path FormatList::mainFile(const Path& path) const {
    return splitPackedPath(path) ? path : namingFile(path, [&] { return formatOf(path).mainFile(path); });
}

std::optional<Container> FormatList::container(const Path& path) const {
    if (splitPackedPath(path)) {
        return std::nullopt;
    }
    return namingFile(path, [&] {
        completeInterruptedSave(path);
        const File file(path);
        return formatOf(path).container(file);
    });
}

Snapshot FormatList::open(const Path& path, std::optional<int> level, Progress& progress) const {
    const Path chosen = chooseEntry(path, {});
    const std::optional<PackedPath> packed = splitPackedPath(chosen);
    if (const std::shared_ptr<const Source> source = packed ? findArchive(packed->archive) : nullptr) {
        return openFrom(*source, packed->name, level, progress);
    }
    return openFrom(localFiles(), chosen, level, progress);
}

Snapshot FormatList::openFrom(const Source& source, const Path& name, std::optional<int> level,
                              Progress& progress) const {
    return namingFile(source.pathOf(name), [&]() -> Snapshot {
        source.completeSave(name);
        const Format& format = formatOf(source, name);
        const std::optional<Container> levels = format.container(source.open(name));
        return format.openFrom(source, name,
                               levels ? std::optional(chooseLevel(*levels, level)) : std::nullopt, progress);
    });
}

bool FormatList::canRestore(const Path& path) const {
    try {
        return formatOf(path).canRestore(mainFile(path));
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
        const Format& format = formatOf(path);
        format.restore(format.mainFile(path));
    });
}

OriginalFile FormatList::original(const Path& path) const {
    return namingFile(path, [&] { return formatOf(path).original(mainFile(path)); });
}

Verification FormatList::verify(const Path& path, std::optional<int> level, Progress& progress) const {
    return namingFile(path, [&] {
        if (splitPackedPath(path) || findArchive(path)) {
            return open(path, level, progress)->verify(progress);
        }
        completeInterruptedSave(path);
        const File file(path);
        const Format& format = formatOf(path);
        const std::optional<Container> levels = format.container(file);
        return format.verify(
            file, levels && level ? std::optional(chooseLevel(*levels, level)) : std::nullopt, progress);
    });
}

bool FormatList::recognises(const Path& path) const {
    return File(path).size() != 0 && std::ranges::any_of(formats_, [&](const Format* format) {
               const Recognition found = format->recognise(localFiles(), path);
               return found.accepted || found.refusal;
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
    const std::optional<PackedPath> packed = splitPackedPath(level);
    if (isSameFile(mainOrItself(target), packed ? packed->archive : mainOrItself(level)) ||
        std::ranges::any_of(siblings(level), isTarget)) {
        throw Error("is a file of the level itself, which this output would replace; choose another name")
            .inFile(target);
    }
    requireReplaceable(target);
}

std::vector<std::string> FormatList::restoreWarnings(const Path& path) const {
    const Format* format = findFormat(path);
    const Path backup =
        format != nullptr ? format->backupPath(format->mainFile(path)) : originalOf(path).parent_path();
    std::vector<std::string> warnings;
    if (const Path oldest = withSuffix(backup, ".1"); fileExists(oldest)) {
        warnings.push_back(
            fmt::format("This backup was made after the level had been changed elsewhere, and may "
                        "include earlier edits. The oldest backup is {}",
                        toText(oldest)));
    }
    const Path main = format != nullptr ? format->mainFile(path) : path;
    if (format != nullptr && format->backupHasEdits(main)) {
        warnings.emplace_back(
            "This backup includes earlier edits: Trestle had already saved the level when the "
            "backup was made");
    }
    for (const Path& added :
         Backup::exists(resolved(main)) ? Backup(resolved(main)).filesAddedByOthers() : std::vector<Path>()) {
        warnings.push_back(
            fmt::format("{} was added by another program after the backup was made. It is left in "
                        "place; delete it to get the original level",
                        toText(added.filename())));
    }
    return warnings;
}

std::vector<Path> FormatList::siblings(const Path& path) const {
    const Format* format = findFormat(path);
    return format != nullptr ? format->siblings(format->mainFile(path)) : std::vector<Path>();
}

void FormatList::requirePatchable(const Path& path) const {
    if (splitPackedPath(path)) {
        throw Error("a level inside an archive cannot be patched; share it as a mod").inFile(path);
    }
    if (const Format* format = findFormat(path)) {
        namingFile(path, [&] { format->requirePatchable(path); });
    }
}

const Format* FormatList::findFormat(const Path& path) const {
    try {
        return &formatOf(path);
    } catch (const Error&) {
        return nullptr;
    }
}

const Format& FormatList::formatOf(const Path& path) const {
    return formatOf(localFiles(), path);
}

const Format& FormatList::formatOf(const Source& source, const Path& name) const {
    const File file = source.open(name);
    if (file.size() == 0) {
        throw Error("start", 0, "the file is empty");
    }
    std::optional<Error> refusal;
    for (const Format* format : formats_) {
        const Recognition found = format->recognise(source, name);
        if (found.accepted) {
            return *format;
        }
        refusal = refusal ? refusal : found.refusal;
    }
    if (refusal) {
        throw Error(*refusal);
    }
    const Bytes start = file.read(0, std::min<std::uint64_t>(file.size(), 8), "start");
    throw Error("start", 0,
                fmt::format("not a supported level, map or disc image; it starts with the bytes {:02X}",
                            fmt::join(start, " ")));
}

} // namespace trestle
