#pragma once

#include "core/io/safe_save.h"
#include "formats/ratchet/codec/disc_contents.h"

#include <mutex>

namespace trestle::ratchet {

/// Saves one opened level of a disc, any number of times. The parts that it is given are whole: the level as
/// opened plus all its edits. Each save returns its warnings.
class DiscSaver {
public:
    DiscSaver(const Path& image, const DiscLevel& level, LevelParts opened);

    bool isImage(const Path& path) const { return isSameFile(image_, path); }

    std::vector<std::string> saveInPlace(const LevelParts& parts);

    enum class Entries { Keep, AllToThisLevel };
    std::vector<std::string> saveCopy(const LevelParts& parts, const Path& target, Entries entries,
                                      Progress& progress);

private:
    /// Whether the level on the disc is as it was opened, or as a save of ours may have left it.
    bool isOurs(const File& disc, const DiscLevel& present) const;

    Path image_;
    DiscLevel level_;
    LevelParts opened_;
    /// The last save that succeeded, and those that failed since.
    std::vector<LevelParts> written_;
    std::mutex mutex_;
};

} // namespace trestle::ratchet
