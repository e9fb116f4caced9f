#pragma once

#include "core/document/output.h"
#include "core/io/bytes.h"

#include <functional>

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
    /// Set if the file can be saved back into a disc image that it came from.
    Path nameInSource = {};
    /// Of the main file. Called when all is written and nothing is replaced yet; it may throw to give up.
    std::function<void()> approve = {};
};

/// Saves one opened level any number of times. It remembers what it has read and written, so that it never
/// replaces another program's change unasked. It comes from the level's Source, and all snapshots share it.
class LevelSaver {
public:
    virtual ~LevelSaver() = default;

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

    /// Replaces the files as one change, with a backup where one is due. The first is the main one, at its
    /// Source::locate(). Returns warnings.
    virtual std::vector<std::string> save(const std::vector<LevelFileState>& files, Purpose purpose) = 0;
};

} // namespace trestle
