#include "core/io/original_files.h"

#include "core/base/text.h"
#include "core/io/safe_save.h"

#include <list>

namespace trestle {
namespace {

constexpr std::uint64_t originalFileLimit = std::uint64_t{4} << 30;

Path originalsFolder(const Path& mainFile) {
    return withSuffix(mainFile, ".original");
}

Path originalsIndex(const Path& mainFile) {
    return originalsFolder(mainFile) / "trestle-originals.json";
}

/// By bare name; a missing file has 0.
using FileChecksums = std::map<Path, std::uint32_t>;

std::uint32_t checksumOfFile(const Path& path) {
    return fileExists(path) ? checksum(readFile(path, originalFileLimit)) : 0;
}

/// Adds the files of `list` that it lacks, as they are in `folder`.
void addChecksums(FileChecksums& known, const Path& folder, const FileList& list) {
    for (const auto& [name, present] : list.files) {
        if (!known.contains(name)) {
            known[name] = checksumOfFile(folder / name);
        }
    }
}

std::uint32_t checksumOfAll(const FileChecksums& known, const FileList& list) {
    Bytes sums;
    for (const auto& [name, present] : list.files) {
        append<std::uint32_t>(sums, known.at(name));
    }
    return checksum(sums);
}

std::uint32_t checksumOfFolder(const Path& folder, const FileList& list) {
    FileChecksums known;
    addChecksums(known, folder, list);
    return checksumOfAll(known, list);
}

/// The index, unless it is missing or damaged, or another program has changed one of its files.
std::optional<FileList> currentIndex(const Path& mainFile, FileChecksums& onDisk) {
    try {
        FileList index = readFileList(originalsIndex(mainFile));
        addChecksums(onDisk, mainFile.parent_path(), index);
        if (std::ranges::count(index.checksums, checksumOfAll(onDisk, index)) > 0) {
            return index;
        }
        return std::nullopt;
    } catch (const Error&) {
        return std::nullopt;
    }
}

/// What a first save leaves if it is killed while it copies.
void removeUnfinishedCopies(const Path& folder) {
    std::error_code ignored;
    std::vector<Path> paths;
    for (std::filesystem::directory_iterator entry(folder, ignored), end; entry != end;
         entry.increment(ignored)) {
        paths.push_back(entry->path());
    }
    for (const Path& path : paths) {
        if (path == StagedFile::stagingPath(Path(path).replace_extension())) {
            removeFile(path);
        }
    }
    if (std::filesystem::is_directory(folder, ignored) && std::filesystem::is_empty(folder, ignored)) {
        removeFile(folder);
    }
}

void setAside(const Path& folder) {
    for (int number = 1; fileExists(folder); ++number) {
        if (const Path free = withSuffix(folder, fmt::format(".{}", number)); !fileExists(free)) {
            renameFile(folder, free);
        }
    }
}

} // namespace

void keepOriginalFiles(const Path& mainFile, const FileList& aboutToChange, const Path& stagedMainFile) {
    const Path folder = originalsFolder(mainFile);
    FileChecksums before;
    std::optional<FileList> index = currentIndex(mainFile, before);
    if (!index) {
        removeUnfinishedCopies(folder);
        setAside(folder);
        createFolder(folder);
        index.emplace();
    }
    for (const auto& [name, present] : aboutToChange.files) {
        const Path path = mainFile.parent_path() / name;
        if (index->files.emplace(name, fileExists(path)).second && fileExists(path)) {
            StagedFile copy(folder / name);
            copy.copyFrom(File(path), Progress::unwatched());
            copy.commit();
        }
    }
    addChecksums(before, mainFile.parent_path(), *index);
    FileChecksums after = before;
    for (const auto& [name, present] : aboutToChange.files) {
        const Path staged = name == mainFile.filename()
                                ? stagedMainFile
                                : StagedFile::stagingPath(resolved(mainFile.parent_path() / name));
        after[name] = present ? checksumOfFile(staged) : 0;
    }
    // The save may yet fail, so both states are Trestle's.
    index->checksums = {checksumOfAll(before, *index), checksumOfAll(after, *index)};
    writeFileList(originalsIndex(mainFile), *index);
}

bool hasOriginalFiles(const Path& mainFile) {
    return fileExists(originalsIndex(mainFile));
}

Path originalOf(const Path& mainFile) {
    return originalsFolder(mainFile) / mainFile.filename();
}

void restoreOriginalFiles(const Path& mainFile) {
    if (!hasOriginalFiles(mainFile)) {
        throw Error("no original is kept: Trestle has not saved over this file").inFile(mainFile);
    }
    const Path folder = originalsFolder(mainFile);
    const FileList index = readFileList(originalsIndex(mainFile));
    const std::uint32_t now = checksumOfFolder(mainFile.parent_path(), index);
    // A restore that was cut short has left the original itself.
    if (fileExists(mainFile) && std::ranges::count(index.checksums, now) == 0 &&
        now != checksumOfFolder(folder, index)) {
        throw Error(
            fmt::format("another program has changed the level since Trestle saved it, and restoring would "
                        "lose that; the older original is in {}",
                        toText(folder)))
            .inFile(mainFile);
    }
    std::list<Bytes> contents;
    const auto original = [&](const Path& name) {
        return std::vector<ByteView>{contents.emplace_back(readFile(folder / name, originalFileLimit))};
    };
    std::vector<FileChange> changes{{mainFile, original(mainFile.filename())}};
    for (const auto& [name, present] : index.files) {
        if (name != mainFile.filename()) {
            changes.push_back({mainFile.parent_path() / name,
                               present ? original(name) : std::vector<ByteView>{}, !present});
        }
    }
    saveFiles(changes, KeepOriginal::No);

    removeFile(originalsIndex(mainFile));
    for (const auto& [name, present] : index.files) {
        removeFile(folder / name);
    }
    std::error_code keptIfNotEmpty;
    std::filesystem::remove(folder, keptIfNotEmpty);
}

} // namespace trestle
