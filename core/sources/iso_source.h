#pragma once

#include "core/sources/iso9660.h"
#include "core/sources/packed_source.h"

namespace trestle {

/// The files of an ISO 9660 image, by their names in its primary volume: not Joliet's or Rock Ridge's.
class IsoSource final : public PackedSource {
public:
    /// Reads only the directories. Throws an Error if it is not such an image, or is cut off or damaged.
    explicit IsoSource(const Path& image);

private:
    void readFolders();
    std::shared_ptr<const FileContent> content(std::size_t index) const override;

    std::shared_ptr<const File> image_;
    std::vector<iso9660::Record> records_;
};

} // namespace trestle
