#pragma once

#include "core/sources/source.h"

namespace trestle {

/// Files on disk. Links can lead out of the folder, so a name may also be an absolute path.
class FolderSource final : public Source {
public:
    explicit FolderSource(Path folder) : folder_(std::move(folder)) {}

    std::vector<Path> list(const Path& folder) const override;
    std::optional<Entry> entry(const Path& name) const override;
    File open(const Path& name) const override;
    Path pathOf(const Path& name) const override { return folder_ / name; }
    std::shared_ptr<LevelSaver> saverOf(const Path& mainFile) const override;

    bool isOnDisk() const override { return true; }
    Path locate(const Path& mainFile, const SiblingLister& siblingsOf) const override;
    void completeSave(const Path& mainFile) const override;

private:
    Path folder_;
};

/// The working folder, in which every path is its own name.
const Source& localFiles();

} // namespace trestle
