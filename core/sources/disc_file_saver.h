#pragma once

#include "core/sources/disc_file_writer.h"
#include "core/sources/folder_saver.h"

#include <set>

namespace trestle {

/// Saves a level whose files are in a disc's file system. The main file's path says where to: into an image
/// (the opened one, or a path through any), to a copy of the opened image (.iso or .gcm), or else to a
/// folder.
class DiscFileSaver final : public LevelSaver {
public:
    explicit DiscFileSaver(const Path& image) : image_(resolved(image)) {}

    std::vector<std::string> save(const std::vector<LevelFileState>& files, Purpose purpose) override;

private:
    /// Those that differ from the disc's. `changedByOthers` is set if one is neither as opened nor as last
    /// saved.
    std::vector<DiscFileChange> changesTo(const DiscSource& disc, const std::vector<LevelFileState>& files,
                                          bool& changedByOthers) const;
    void saveInPlace(const Path& image, const std::vector<LevelFileState>& files, Purpose purpose);
    void saveCopy(const Path& target, const std::vector<LevelFileState>& files);

    Path image_;
    /// The size and CRC-32 of each file that a save has written, or may have.
    std::set<std::pair<std::uint64_t, std::uint32_t>> written_;
    FolderSaver elsewhere_;
    std::mutex mutex_;
};

} // namespace trestle
