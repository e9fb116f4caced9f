#pragma once

#include "core/io/file.h"
#include "formats/ratchet/codec/level_parts.h"

#include <map>

// The backup for saves into a disc image: what they replaced. docs/formats/ratchet.md has the layout.
namespace trestle::ratchet {

struct SideFile {
    struct Level {
        Extents extents;
        std::uint32_t checksum = 0;
    };

    /// How the last save left the image.
    struct Settled {
        std::uint64_t length = 0;
        /// Of the image's present content in the sectors that are kept here.
        std::uint32_t checksum = 0;

        bool operator==(const Settled&) const = default;
    };

    std::uint64_t originalLength = 0;
    /// A checksum of parts of the image that no save changes.
    std::uint32_t identity = 0;
    /// Not set while a save or a restore is under way, or after one was cut short.
    std::optional<Settled> settled;
    /// Each level that was saved, as it was before, by the sector of its header.
    std::map<std::int64_t, Level> levels;
    /// The original content of each sector that was written to.
    std::map<std::int64_t, Bytes> sectors;
};

SideFile readSideFile(ByteView bytes);
Bytes writeSideFile(const SideFile& side);

} // namespace trestle::ratchet
