#pragma once

#include "core/sources/packed_source.h"

namespace trestle::titanfall {

bool isVpkDirectory(const File& file);
/// The _dir.vpk files in a folder, or in its folder "vpk". The English client's come first.
std::vector<Path> vpkDirectoriesIn(const Path& folder);

/// The files of a Respawn VPK. A read decodes only the chunks that it needs, on every core; one of a whole
/// file also checks its CRC.
class VpkSource final : public PackedSource {
public:
    /// Reads only the _dir.vpk. Throws an Error if that is damaged, or is Valve's.
    explicit VpkSource(const Path& directory);

    struct Chunk {
        std::uint64_t offset = 0;
        std::uint32_t storedSize = 0;
        std::uint32_t size = 0;
    };

    struct Listing {
        std::uint32_t crc = 0;
        std::uint16_t archive = 0;
        std::vector<Chunk> chunks;
    };

private:
    void readTree(ByteView tree);
    Path archivePath(std::uint16_t number) const;
    std::shared_ptr<const FileContent> content(std::size_t index) const override;

    Path directory_;
    std::uint64_t treeEnd_ = 0;
    std::vector<Listing> listings_;
};

} // namespace trestle::titanfall
