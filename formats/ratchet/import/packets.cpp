#include "formats/ratchet/import/packets.h"

#include "formats/ratchet/codec/packet_load.h"
#include "formats/ratchet/import/strips.h"

#include <optional>

namespace trestle::ratchet {
namespace {

using StripSpan = std::span<const std::uint32_t>;

/// Fills one packet after another with pieces from either end of the strips.
class PacketFiller {
public:
    /// A packet's first piece has at most `firstPiece` triangles.
    PacketFiller(const StoredLod& lod, const std::vector<Numbers>& strips, std::size_t firstPiece)
        : lod_(lod), firstPiece_(firstPiece), left_(strips.begin(), strips.end()), uses_(lod.vertices.size()),
          places_(lod.vertices.size()), stripsAt_(lod.vertices.size()) {
        for (std::uint32_t strip = 0; strip < strips.size(); ++strip) {
            for (const std::uint32_t vertex : strips[strip]) {
                std::rotate(stripsAt_[vertex].begin(), stripsAt_[vertex].begin() + 1,
                            stripsAt_[vertex].end());
                stripsAt_[vertex].back() = strip;
            }
        }
    }

    std::vector<TiePacket> run() && {
        for (std::size_t next = 0; next < left_.size();) {
            if (left_[next].empty()) {
                ++next;
            } else if (const std::optional<End> beside = endBesidePacket();
                       !(beside && takePiece(*beside)) && !takePiece({next, false})) {
                closePacket();
            }
        }
        closePacket();
        return std::move(packets_);
    }

private:
    struct End {
        std::size_t strip = 0;
        bool tail = false;
    };

    StripSpan pieceAt(End end, std::size_t triangles) const {
        const StripSpan strip = left_[end.strip];
        const std::size_t count = std::min(triangles + 2, strip.size());
        return end.tail ? strip.last(count) : strip.first(count);
    }

    /// How many more triangles the GS packet has room for in a new strip.
    std::size_t room() const {
        const std::size_t used = std::max(load_.gsSlots(), slotsPerSetup) + 1 + 2 * slotsPerVertex;
        return used < maxGsSlotsInPacket ? (maxGsSlotsInPacket - used) / slotsPerVertex : 0;
    }

    /// The end that has most vertices in common with the packet, as each of those is stored only once.
    std::optional<End> endBesidePacket() const {
        Numbers strips;
        for (const std::uint32_t vertex : held_) {
            for (const std::uint32_t strip : stripsAt_[vertex]) {
                if (!left_[strip].empty() && std::ranges::find(strips, strip) == strips.end() &&
                    lod_.materials[left_[strip][0]] == packet_.strips.back().material) {
                    strips.push_back(strip);
                }
            }
        }
        std::optional<End> best;
        std::ptrdiff_t most = 0;
        for (const std::uint32_t strip : strips) {
            for (const End end : {End{strip, false}, End{strip, true}}) {
                const auto shared = std::ranges::count_if(
                    pieceAt(end, room()), [&](std::uint32_t vertex) { return uses_[vertex] % 2 == 1; });
                if (shared > most) {
                    most = shared;
                    best = end;
                }
            }
        }
        return best;
    }

    PacketLoad loadWith(StripSpan piece) {
        PacketLoad load = load_;
        load.setups += packet_.strips.empty() || packet_.strips.back().material != lod_.materials[piece[0]];
        load.strips += 1;
        load.corners += piece.size();
        for (const std::uint32_t vertex : piece) {
            const std::size_t single = lod_.vertices[vertex].fat ? 2 : 0;
            if (uses_[vertex]++ % 2 == 0) {
                ++load.writes[single];
            } else {
                --load.writes[single];
                ++load.writes[single + 1];
            }
        }
        for (const std::uint32_t vertex : piece) {
            --uses_[vertex];
        }
        return load;
    }

    /// The longest that fits; false if none does.
    bool takePiece(End end) {
        StripSpan& strip = left_[end.strip];
        const std::size_t all = strip.size() - 2;
        for (std::size_t count = std::min({all, room(), held_.empty() ? firstPiece_ : all}); count > 0;
             --count) {
            // A cut after an odd number of triangles would turn the rest inside out.
            if (count < all && (end.tail ? all - count : count) % 2 == 1) {
                continue;
            }
            const StripSpan piece = pieceAt(end, count);
            if (const PacketLoad load = loadWith(piece); load.fits()) {
                load_ = load;
                addPiece(piece);
                strip = count == all ? StripSpan() : pieceAt({end.strip, !end.tail}, all - count);
                return true;
            }
        }
        return false;
    }

    void addPiece(StripSpan piece) {
        packet_.strips.push_back({lod_.materials[piece[0]], false,
                                  static_cast<std::uint16_t>(packet_.corners.size()),
                                  static_cast<std::uint16_t>(piece.size())});
        for (const std::uint32_t vertex : piece) {
            if (uses_[vertex]++ == 0) {
                places_[vertex] = held_.size();
                held_.push_back(vertex);
            }
            packet_.corners.push_back(places_[vertex]);
        }
    }

    void closePacket() {
        expect(!held_.empty(), "an empty packet has room for a piece of any strip");
        packet_.vertices.reserve(held_.size());
        for (const std::uint32_t vertex : held_) {
            packet_.vertices.push_back(lod_.vertices[vertex]);
            uses_[vertex] = 0;
        }
        packets_.push_back(std::move(packet_));
        packet_ = {};
        load_ = {};
        held_.clear();
    }

    const StoredLod& lod_;
    std::size_t firstPiece_;
    /// What no packet has taken of each strip.
    std::vector<StripSpan> left_;

    // For each vertex: how often and where the open packet has it, and some strips that do (or strip 0).
    std::vector<std::uint8_t> uses_;
    std::vector<std::uint16_t> places_;
    std::vector<std::array<std::uint32_t, 3>> stripsAt_;

    TiePacket packet_;
    PacketLoad load_;
    Numbers held_;
    std::vector<TiePacket> packets_;
};

} // namespace

std::vector<TiePacket> makePackets(const StoredLod& lod) {
    return makePackets(lod, maxPacketsInLod);
}

std::vector<TiePacket> makePackets(const StoredLod& lod, std::size_t mostPackets) {
    std::vector<Numbers> strips = makeStrips(lod.corners, lod.vertices.size());
    std::ranges::stable_sort(strips, {}, [&](const Numbers& strip) { return lod.materials[strip[0]]; });
    // Two strips side by side take a quarter fewer bytes than one long one, which holds more triangles.
    std::vector<TiePacket> packets = PacketFiller(lod, strips, maxTrianglesInPacket / 2).run();
    if (packets.size() > mostPackets) {
        return PacketFiller(lod, strips, maxTrianglesInPacket).run();
    }
    return packets;
}

} // namespace trestle::ratchet
