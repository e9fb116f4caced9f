#pragma once

#include "formats/ratchet/codec/wad.h"
#include "formats/ratchet/codec/wad_matches.h"
#include "formats/ratchet/codec/wad_packet.h"

// What a stream that is written again can take from the old one behind a change. With the same matches it has
// the same packets, so a patch between the two is small, and holds next to nothing of the game's own data.
namespace trestle::ratchet {

/// Bytes that old and new data have in common.
struct CommonRun {
    std::size_t oldStart = 0;
    std::size_t start = 0;
    std::size_t length = 0;
};

/// The long ones, in the order of both.
std::vector<CommonRun> findCommonRuns(ByteView oldData, ByteView data);

/// Walks the matches of a stream that is known to decompress.
class OldMatches {
public:
    OldMatches(ByteView oldStream, ByteView data, std::span<const CommonRun> runs);

    /// Whole blocks of the old stream, and where their output lies in the new data.
    struct Blocks {
        ByteView bytes;
        std::size_t start = 0;
        std::size_t end = 0;
    };

    /// Gives `take` the matches of a run that still hold, at their new places, from `from` on. Deep inside a
    /// long run it gives whole Blocks instead. Runs come in order.
    template <typename Take>
    void forEachIn(const CommonRun& run, std::size_t from, Take&& take) {
        while (read_ + 4 <= packets_.size() && position_ < run.oldStart + run.length) {
            if (read_ % wadBlockSize == 0) {
                if (const Blocks blocks = blocksInside(run, from); !blocks.bytes.empty()) {
                    take(blocks);
                    continue;
                }
            }
            const WadPacket packet = readWadPacket(&packets_[read_]);
            const std::size_t oldPlace = position_;
            position_ += packet.length + packet.literals;
            read_ = packet.marker ? roundUp(read_ + 1, wadBlockSize)
                                  : read_ + packet.headerSize + packet.literals;
            if (packet.length == 0 || oldPlace < run.oldStart ||
                oldPlace + packet.length > run.oldStart + run.length) {
                continue;
            }
            const std::size_t place = oldPlace - run.oldStart + run.start;
            const std::size_t distance = packet.distance <= oldPlace - run.oldStart
                                             ? packet.distance
                                             : distanceAcrossAChange(oldPlace, place, packet);
            if (place >= from && distance != 0) {
                take(WadMatch{static_cast<std::uint32_t>(place), static_cast<std::uint16_t>(packet.length),
                              static_cast<std::uint16_t>(distance)});
            }
        }
    }

private:
    /// Skips the next blocks, as far as they keep the game's rules and refer to nothing outside the
    /// run.
    Blocks blocksInside(const CommonRun& run, std::size_t from);
    /// For a match whose source lies before its run; 0 if the bytes are no longer in reach.
    std::size_t distanceAcrossAChange(std::size_t oldPlace, std::size_t place, const WadPacket& packet) const;

    ByteView packets_;
    ByteView data_;
    std::span<const CommonRun> runs_;
    std::size_t read_ = 0;
    std::size_t position_ = 0;
};

} // namespace trestle::ratchet
