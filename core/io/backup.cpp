#include "core/io/backup.h"

#include "core/base/text.h"
#include "core/io/detail/system_files.h"
#include "core/io/file_checksum.h"
#include "core/io/safe_save.h"
#include "core/io/sibling_files.h"

namespace trestle {
namespace {

constexpr std::string_view backupIndexName = "trestle-originals.json";

Path backupIndexPath(const Path& mainFile) {
    return backupFolder(mainFile) / backupIndexName;
}

/// Siblings add to the main file's name, or else have another extension.
Path storedMainName(const FileList& index, const Path& mainFile) {
    Path best = mainFile.filename();
    const auto rank = [&](const Path& name) {
        return std::pair(toText(name).size(), extensionOf(name) != extensionOf(mainFile));
    };
    if (!index.files.empty() && !index.files.contains(best)) {
        best = std::ranges::min_element(index.files, {}, [&](const auto& file) {
                   return rank(file.first);
               })->first;
    }
    return best;
}

std::uint32_t checksumOfAll(const FileList& index, const std::function<std::uint32_t(const Path&)>& ofFile) {
    Bytes sums;
    for (const auto& [name, present] : index.files) {
        append<std::uint32_t>(sums, ofFile(name));
    }
    return checksum(sums);
}

/// What a first save leaves if it is killed while it copies.
void removeUnfinishedCopies(const Path& folder) {
    for (const Path& path : filesIn(folder)) {
        if (path == StagedFile::stagingPath(Path(path).replace_extension())) {
            removeFile(path);
        }
    }
    if (sortOfFile(folder) == FileSort::Folder && filesIn(folder).empty()) {
        removeFile(folder);
    }
}

/// Not set if there is none, or if the save would replace content that the backup knows nothing of.
std::optional<Backup> backupToContinue(const Path& mainFile, const FileList& aboutToChange) {
    try {
        Backup backup(mainFile);
        const std::vector<Path> changed = backup.filesChangedByOthers();
        const auto isReplaced = [&](const Path& path) {
            return aboutToChange.files.contains(path.filename());
        };
        return std::ranges::any_of(changed, isReplaced) ? std::nullopt : std::optional(std::move(backup));
    } catch (const Error&) {
        return std::nullopt;
    }
}

} // namespace

Path sideFileBase(const Path& mainFile) {
    const Path whole = absolutePath(mainFile);
    for (Path folder = whole.parent_path(); folder.has_relative_path(); folder = folder.parent_path()) {
        if (lowerCase(toText(folder.filename())) == "files" && folder.parent_path().has_relative_path() &&
            fileExists(folder.parent_path() / "sys")) {
            return folder.parent_path() / "trestle" / whole.lexically_relative(folder);
        }
    }
    return mainFile;
}

Path sideFilePath(const Path& mainFile, std::string_view suffix) {
    const Path beside = withSuffix(mainFile, suffix);
    const Path apart = withSuffix(sideFileBase(mainFile), suffix);
    return beside != apart && fileExists(beside) && !fileExists(apart) ? beside : apart;
}

Path backupFolder(const Path& mainFile) {
    return sideFilePath(mainFile, ".original");
}

Path setBackupAside(const Path& backup) {
    for (int number = 1; fileExists(backup); ++number) {
        if (Path free = withSuffix(backup, fmt::format(".{}", number)); !fileExists(free)) {
            renameFile(backup, free);
            return free;
        }
    }
    return {};
}

void requireNoBackupFile(const Path& target) {
    const Path file = resolved(target);
    // Some have a further ending, such as a number.
    const bool isSideFile = extensionOf(file).starts_with(".trestle-") ||
                            extensionOf(file.stem()) == ".trestle-original" ||
                            extensionOf(file.stem()) == ".trestle-collision";
    if (fileExists(file) && (isSideFile || fileExists(file.parent_path() / backupIndexName))) {
        throw Error(
            "is a backup or side file of a level, which this output would replace; choose another name")
            .inFile(target);
    }
}

Backup::Backup(const Path& mainFile) : Backup(mainFile, readFileList(backupIndexPath(mainFile))) {
    const auto lacksChecksum = [this](const auto& file) {
        const auto known = index_.fileChecksums.find(file.first);
        return known == index_.fileChecksums.end() || known->second.empty();
    };
    if (!index_.files.contains(storedMain_) ||
        (!index_.fileChecksums.empty() && std::ranges::any_of(index_.files, lacksChecksum))) {
        throw Error("is damaged: its list of files is incomplete").inFile(backupIndexPath(mainFile));
    }
}

Backup::Backup(Path mainFile, FileList index)
    : mainFile_(std::move(mainFile)), index_(std::move(index)),
      storedMain_(storedMainName(index_, mainFile_)) {}

Backup Backup::empty(const Path& mainFile) {
    return {mainFile, {}};
}

bool Backup::exists(const Path& mainFile) {
    return fileExists(backupIndexPath(mainFile));
}

std::vector<Backup::Entry> Backup::entries() const {
    std::vector<Entry> all{{mainFile_, copyOf(storedMain_)}};
    for (const auto& [name, present] : index_.files) {
        if (name != storedMain_) {
            all.push_back({pathOf(name), present ? std::optional(copyOf(name)) : std::nullopt});
        }
    }
    return all;
}

std::vector<Path> Backup::filesChangedByOthers() const {
    std::vector<Path> changed;
    // Release 0.1 wrote only the checksum of all files together.
    const auto onDisk = [this](const Path& name) { return checksumOnDisk(name); };
    if (index_.fileChecksums.empty() &&
        std::ranges::count(index_.checksums, checksumOfAll(index_, onDisk)) > 0) {
        return changed;
    }
    for (const auto& [name, present] : index_.files) {
        const auto known = index_.fileChecksums.find(name);
        const bool isOurs =
            known != index_.fileChecksums.end() && std::ranges::count(known->second, onDisk(name)) > 0;
        if (fileExists(pathOf(name)) && !isOurs && onDisk(name) != checksumOfFile(copyOf(name))) {
            changed.push_back(pathOf(name));
        }
    }
    return changed;
}

std::vector<Path> Backup::filesAddedByOthers() const {
    const SiblingFiles siblings(mainFile_);
    const std::vector<Entry> kept = entries();
    std::vector<Path> added;
    for (const Path& name : index_.absent) {
        const Path path =
            siblings.find(mainFile_.parent_path() / renamedSibling(name, storedMain_, mainFile_.filename()));
        if (fileExists(path) && std::ranges::count(kept, path, &Entry::path) == 0) {
            added.push_back(path);
        }
    }
    return added;
}

void Backup::requireRestorable() const {
    const std::vector<Path> changed = filesChangedByOthers();
    if (changed.empty()) {
        return;
    }
    std::string cause =
        fmt::format("{} was changed or replaced after the last save that this backup knows of",
                    toText(changed.front().filename()));
    for (const Entry& entry : index_.fileChecksums.empty() ? entries() : std::vector<Entry>()) {
        if (!fileExists(entry.path)) {
            cause = fmt::format("{} is missing, so this backup from release 0.1 cannot tell whether another "
                                "program has changed the level",
                                toText(entry.path.filename()));
        }
    }
    throw Error(fmt::format("{}; to discard the current level anyway, copy the original from {}", cause,
                            toText(backupFolder(mainFile_))))
        .inFile(mainFile_);
}

void Backup::add(const FileList& aboutToChange) {
    if (index_.files.empty()) {
        index_.absent = aboutToChange.absent;
    }
    if (index_.fileChecksums.empty()) {
        for (const auto& [name, present] : index_.files) {
            index_.fileChecksums[name] = {checksumOnDisk(name)};
        }
    }
    for (const auto& [name, present] : aboutToChange.files) {
        const Path path = mainFile_.parent_path() / name;
        const auto listed =
            std::ranges::find(index_.files, path, [&](const auto& file) { return pathOf(file.first); });
        const Path stored = listed != index_.files.end()
                                ? listed->first
                                : renamedSibling(name, mainFile_.filename(), storedMain_);
        if (index_.files.emplace(stored, fileExists(path)).second && fileExists(path)) {
            StagedFile copy(backupFolder(mainFile_) / stored);
            copyPermissions(path, copy.file().path());
            copy.copyFrom(File(path), Progress::unwatched());
            copy.commit();
        }
        // The save may yet fail, so both states are Trestle's.
        index_.fileChecksums[stored] = {
            checksumOnDisk(stored), present ? checksumOfFile(StagedFile::stagingPath(resolved(path))) : 0};
    }
    index_.checksums = {
        checksumOfAll(index_, [this](const Path& name) { return checksumOnDisk(name); }),
        checksumOfAll(index_, [this](const Path& name) { return index_.fileChecksums.at(name).back(); })};
    writeFileList(backupIndexPath(mainFile_), index_);
}

void Backup::remove() const {
    const std::vector<Entry> all = entries();
    removeFile(backupIndexPath(mainFile_));
    for (const Entry& entry : all) {
        if (entry.copy) {
            removeFile(*entry.copy);
        }
    }
    const Path folder = backupFolder(mainFile_);
    removeUnfinishedCopies(folder);
    // The folders that were made to hold it, as far as they are empty.

    for (Path above = folder.parent_path();
         above != mainFile_.parent_path() && filesIn(above).empty() && tryToRemove(above);) {
        above = above.parent_path();
    }
}

Path Backup::pathOf(const Path& storedName) const {
    const Path path = mainFile_.parent_path() / renamedSibling(storedName, storedMain_, mainFile_.filename());
    return storedMain_ == mainFile_.filename() ? path : SiblingFiles(mainFile_).find(path);
}

Path Backup::copyOf(const Path& storedName) const {
    const Path copy = backupFolder(mainFile_) / storedName;
    // A tool that renames a whole tree renames the copies too.
    const Path renamed = backupFolder(mainFile_) / pathOf(storedName).filename();
    return !fileExists(copy) && fileExists(renamed) ? renamed : copy;
}

std::uint32_t Backup::checksumOnDisk(const Path& storedName) const {
    if (!checksumsOnDisk_.contains(storedName)) {
        checksumsOnDisk_[storedName] = checksumOfFile(pathOf(storedName));
    }
    return checksumsOnDisk_.at(storedName);
}

PendingBackup::PendingBackup(const Path& mainFile, const FileList& aboutToChange, bool startNew) {
    // Release 0.1 kept every backup beside its level.
    if (const Path apart = withSuffix(sideFileBase(mainFile), ".original"); apart != backupFolder(mainFile)) {
        createFolder(apart.parent_path());
        renameFile(backupFolder(mainFile), apart);
    }
    if (std::optional<Backup> backup = startNew ? std::nullopt : backupToContinue(mainFile, aboutToChange)) {
        backup->add(aboutToChange);
        return;
    }
    removeUnfinishedCopies(backupFolder(mainFile));
    olderFolder_ = setBackupAside(backupFolder(mainFile));
    newFolder_ = backupFolder(mainFile);
    try {
        createFolder(newFolder_);
        Backup::empty(mainFile).add(aboutToChange);
    } catch (...) {
        undo();
        throw;
    }
}

PendingBackup::~PendingBackup() {
    undo();
}

void PendingBackup::undo() noexcept {
    if (newFolder_.empty()) {
        return;
    }
    try {
        std::ranges::for_each(filesIn(newFolder_), tryToRemove);
        tryToRemove(newFolder_);
        if (!olderFolder_.empty()) {
            system::rename(olderFolder_, newFolder_);
        }
    } catch (const std::exception&) {
        // The save's own error is the one to report.
        return;
    }
}

} // namespace trestle
