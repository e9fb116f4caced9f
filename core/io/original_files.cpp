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

std::uint32_t checksumOfFile(const Path& path) {
    return fileExists(path) ? checksum(readFile(path, originalFileLimit)) : 0;
}

/// The index, unless it is missing, damaged, or was made for another file of that name.
std::optional<FileList> currentIndex(const Path& mainFile, std::uint32_t mainChecksum) {
    try {
        FileList index = readFileList(originalsIndex(mainFile));
        if (std::ranges::count(index.checksums, mainChecksum) > 0) {
            return index;
        }
        return std::nullopt;
    } catch (const Error&) {
        return std::nullopt;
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
    const std::uint32_t before = checksumOfFile(mainFile);
    std::optional<FileList> index = currentIndex(mainFile, before);
    if (!index) {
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
    // The save may yet fail, so both states are Trestle's.
    index->checksums = {before, checksumOfFile(stagedMainFile)};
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
    const std::uint32_t now = checksumOfFile(mainFile);
    // A restore that was cut short has left the original itself.
    if (fileExists(mainFile) && std::ranges::count(index.checksums, now) == 0 &&
        now != checksumOfFile(originalOf(mainFile))) {
        throw Error(fmt::format("another program has changed it since Trestle saved it, and restoring would "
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
