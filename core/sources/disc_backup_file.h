#pragma once

#include "core/io/bytes.h"

#include <map>

// What saves into a disc image have replaced. docs/formats/ratchet.md has the layout.
namespace trestle {

struct DiscBackup {
    struct Level {
        /// Where it was, in the terms of its game.
        std::array<std::uint8_t, 32> place{};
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
    /// Each level that was saved, as it was before, by a 32-bit number that its game chooses.
    std::map<std::int64_t, Level> levels;
    /// The original content of each sector that was written to.
    std::map<std::int64_t, Bytes> sectors;
};

DiscBackup readDiscBackup(ByteView bytes);
Bytes writeDiscBackup(const DiscBackup& side);

} // namespace trestle
