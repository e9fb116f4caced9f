#pragma once

#include "core/io/safe_save.h"
#include "formats/ratchet/codec/level_parts.h"
#include "formats/ratchet/collision/ownership_file.h"

namespace trestle {
class Source;
}

// Keeps a level and the side file of its collision in step. No side file is set for a level that needs none.
namespace trestle::ratchet {

/// Beside a link's target or, failing that, beside the link. `discLevel` is set if the file is a disc image.
FoundOwnershipFile findSideFile(const Path& file, std::optional<int> discLevel);
FoundOwnershipFile findSideFile(const Source& source, const Path& name, std::optional<int> discLevel);

/// Writes both as one change.
void saveLevelFile(const Path& target, ByteView level, const std::optional<Bytes>& sideFile,
                   KeepOriginal keep);

/// An image cannot be renamed together with another file. So before a level's `parts` are written, their side
/// file is announced as pending, and findDiscSideFile() finishes whatever was cut short.
void announceDiscLevel(const Path& image, int level, const LevelParts& parts,
                       const std::optional<Bytes>& sideFile);
void settleDiscLevel(const Path& image, int level, const std::optional<Bytes>& sideFile);
/// Announces a level, and takes that back unless the level has reached the disc.
class PendingSideFile {
public:
    PendingSideFile(const Path& image, int level, const LevelParts& parts,
                    const std::optional<Bytes>& sideFile);
    ~PendingSideFile();
    PendingSideFile(const PendingSideFile&) = delete;
    PendingSideFile& operator=(const PendingSideFile&) = delete;

    void keep() { path_.clear(); }

private:
    Path path_;
    /// That of an earlier save, which may still stand for the side file.
    std::optional<Bytes> earlier_;
};

/// For a level that has these parts on the disc.
FoundOwnershipFile findDiscSideFile(const Path& image, int level, const LevelParts& parts);

/// For a copy of a disc, which has the edits of all its levels.
void copyOtherLevelsSideFiles(const Path& image, const Path& copy, int savedLevel);
/// Those of all its levels.
void removeDiscSideFiles(const Path& image);

/// Before a level enters a disc's backup: keeps a copy of the side file that it has from earlier edits.
void backUpDiscSideFile(const Path& image, int level);
/// That copy; not set if the level had no side file.
std::optional<Bytes> backedUpDiscSideFile(const Path& image, int level);
/// For a level that has been restored.
void restoreDiscSideFile(const Path& image, int level);

} // namespace trestle::ratchet
