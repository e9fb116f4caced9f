#pragma once

#include "core/sources/disc_source.h"

namespace trestle {

/// The files of an ISO 9660 image, by their names in its primary volume: not Joliet's or Rock Ridge's.
class IsoSource final : public DiscSource {
public:
    /// Reads only the directories. Throws an Error if it is not such an image, or is cut off or damaged.
    explicit IsoSource(const Path& image);

    Bytes entryFor(const DiscExtent& extent) const override;
    std::vector<DiscExtent> reservedExtents(std::uint64_t originalLength) const override;
    std::uint64_t alignment() const override;
    std::uint64_t capacity() const override;
    std::uint32_t identity() const override;

private:
    void readFolders();
};

} // namespace trestle
