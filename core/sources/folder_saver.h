#pragma once

#include "core/io/safe_save.h"
#include "core/sources/level_saver.h"

#include <map>
#include <mutex>

namespace trestle {

/// Saves a level as files on disk. docs/files.md says when it keeps a backup.
class FolderSaver final : public LevelSaver {
public:
    /// `openedFile` is empty if the level did not come from a folder.
    explicit FolderSaver(Path openedFile = {}) : openedFile_(std::move(openedFile)) {}

    std::vector<std::string> save(const std::vector<LevelFileState>& files, Purpose purpose) override;

private:
    /// Size and CRC-32; not set for a missing file.
    using Fingerprint = std::optional<std::pair<std::uint64_t, std::uint32_t>>;
    /// By name in lower case: what the last save gave each file.
    using WrittenFiles = std::map<std::string, Fingerprint>;

    struct Comparison;

    static Comparison compare(const LevelFileState& file, bool isOpenedFile, const WrittenFiles& written);
    void write(const std::vector<LevelFileState>& files, const std::vector<FileChange>& changes,
               KeepOriginal keep, bool overwrites, bool remember);

    Path openedFile_;
    /// By main file.
    std::map<Path, WrittenFiles> written_;
    std::mutex mutex_;
};

} // namespace trestle
