#pragma once

#include "core/document/output.h"
#include "core/io/safe_save.h"

#include <map>
#include <mutex>

namespace trestle {

/// One of a level's files in a save.
struct LevelFileState {
    /// What becomes of another program's change to it.
    enum class Role {
        /// The save stops: the file must be as the level has it. The main file is always such.
        Essential,
        /// The change stays, unless the level's edits touch the file too or overwrite an essential one.
        Part,
        /// The change stays, unless the level's edits touch the file too.
        Separate,
    };
    /// End to end; not set for a file that is not there.
    using Content = std::optional<std::vector<ByteView>>;

    Path path;
    Content content;
    /// As it was when the level was opened.
    Content opened;
    Role role = Role::Essential;
};

/// Saves one opened level any number of times. It remembers what it has read and written, so that it never
/// replaces another program's change unasked. All snapshots of the level share one.
class LevelSaver {
public:
    explicit LevelSaver(Path openedFile) : openedFile_(std::move(openedFile)) {}

    enum class Purpose {
        Save,
        /// Save, also over another program's change.
        Overwrite,
        /// As Save, but a file other than the opened one is not guarded afterwards.
        Export,
        /// An export to a folder that is passed on whole, where a backup has no place.
        Package,
    };

    static Purpose purposeOf(const SaveOptions& options) {
        return options.overwrite ? Purpose::Overwrite : options.adoptTarget ? Purpose::Save : Purpose::Export;
    }

    /// The first file is the main one, at its levelLocation(). Returns warnings.
    std::vector<std::string> save(const std::vector<LevelFileState>& files, Purpose purpose);

private:
    /// Size and CRC-32; not set for a missing file.
    using Fingerprint = std::optional<std::pair<std::uint64_t, std::uint32_t>>;
    /// By name in lower case: what the last save gave each file.
    using WrittenFiles = std::map<std::string, Fingerprint>;

    struct Comparison;

    static Comparison compare(const LevelFileState& file, bool isOpenedFile, const WrittenFiles& written);
    void write(const std::vector<LevelFileState>& files, const std::vector<FileChange>& changes,
               KeepOriginal keep, bool remember);

    Path openedFile_;
    /// By main file.
    std::map<Path, WrittenFiles> written_;
    std::mutex mutex_;
};

} // namespace trestle
