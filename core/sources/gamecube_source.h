#pragma once

#include "core/sources/disc_source.h"

namespace trestle {

bool isGameCubeImage(const File& image);

/// The files of a GameCube image. docs/formats/totem.md has the layout.
class GameCubeSource final : public DiscSource {
public:
    /// Reads only the file table. Throws an Error if that is damaged, or the image is cut off.
    explicit GameCubeSource(const Path& path);

    Bytes entryFor(const DiscExtent& extent) const override;
    std::vector<DiscExtent> reservedExtents(std::uint64_t originalLength) const override;
    std::uint64_t alignment() const override { return 0x8000; }
    std::uint64_t capacity() const override { return 1'459'978'240; }
    std::uint32_t identity() const override;

private:
    std::uint64_t wordAt(std::uint64_t offset) const;
    void readTable();
    DiscExtent programExtent() const;

    DiscExtent table_;
};

} // namespace trestle
