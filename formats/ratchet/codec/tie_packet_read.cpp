#include "formats/ratchet/codec/tie_packet.h"

namespace trestle::ratchet {
namespace {

/// Plays a packet as the vector unit does: every vertex goes to its slots, and the result is read in order.
class PacketReader {
public:
    PacketReader(const ByteReader& table, std::int64_t number, std::size_t materialCount)
        : table_(table),
          header_(table.view(number * packetHeaderSize, packetHeaderSize, "the packet header")),
          start_(loadUnchecked<std::int32_t>(header_.data())), control_(view(0, 0x2C, "the packet's data")),
          materialCount_(materialCount) {
        vertexInSlot_.fill(noVertex);
    }

    TiePacket read(Game game) && {
        packet_.setupCount = header_[4];
        if (packet_.setupCount < 1 || header_[4] > maxSetupsInPacket) {
            failAt(0, fmt::format("a packet has 1 to 4 setups, not {}", packet_.setupCount));
        }
        readVertices(control_[0x2A], control_[0x2B], game);
        walkSlots(view(0x2C, 4 * control_[0x23], "the strips"));
        return std::move(packet_);
    }

private:
    static constexpr std::uint16_t noVertex = UINT16_MAX;
    /// The vector unit's whole memory.
    static constexpr std::size_t slotCount = 1024;

    ByteView view(std::int64_t offset, std::size_t length, std::string_view field) const {
        return table_.view(start_ + offset, static_cast<std::int64_t>(length), field);
    }

    [[noreturn]] void failAt(std::int64_t offset, std::string cause) const {
        table_.failAt(start_ + offset, std::move(cause));
    }

    static std::int16_t half(const std::uint8_t* place) { return loadUnchecked<std::int16_t>(place); }
    static Short3 threeHalves(const std::uint8_t* place) {
        return {half(place), half(place + 2), half(place + 4)};
    }

    void readVertices(std::size_t dinky, std::size_t fat, Game game) {
        static constexpr std::array<std::uint8_t, 5 * 256> unlit{};
        const std::uint8_t* stored =
            view(16 * header_[8], dinky * dinkyVertexSize + fat * fatVertexSize, "the vertices").data();
        const std::uint8_t* lights =
            game == Game::Rac1 ? view(16 * header_[10], roundUp(dinky, 4) + 4 * fat, "the light slots").data()
                               : unlit.data();
        packet_.vertices.reserve(dinky + fat);
        for (std::size_t i = 0; i < dinky; ++i, stored += dinkyVertexSize) {
            addVertex({threeHalves(stored),
                       {},
                       {half(stored + 8), half(stored + 10)},
                       {lights[i], lights[i], lights[i]},
                       false},
                      half(stored + 6), half(stored + 14));
        }
        lights += roundUp(dinky, 4);
        for (std::size_t i = 0; i < fat; ++i, stored += fatVertexSize, lights += 4) {
            addVertex({threeHalves(stored + 8),
                       threeHalves(stored),
                       {half(stored + 16), half(stored + 18)},
                       {lights[0], lights[1], lights[2]},
                       true},
                      half(stored + 6), half(stored + 22));
        }
    }

    void addVertex(const TieVertex& vertex, std::uint16_t slot, std::uint16_t secondSlot) {
        if (std::max(slot, secondSlot) >= slotCount) {
            failAt(16 * header_[8],
                   fmt::format("a vertex is written to GS slot {}", std::max(slot, secondSlot)));
        }
        if (std::ranges::max(vertex.lightSlots) >= lightSlotCount) {
            failAt(16 * header_[10],
                   fmt::format("a vertex uses light slot {}", std::ranges::max(vertex.lightSlots)));
        }
        // Slot 0 always holds a setup, so "no second slot" can be written there too.
        vertexInSlot_[slot] = vertexInSlot_[secondSlot] = static_cast<std::uint16_t>(packet_.vertices.size());
        ++packet_.verticesByPhase[(vertex.fat ? 2 : 0) + (secondSlot != 0 ? 1 : 0)];
        packet_.vertices.push_back(vertex);
    }

    /// The material of the setup at that slot, if there is one.
    std::optional<std::uint8_t> setupAt(std::int64_t slot) const {
        for (int setup = 0; setup < packet_.setupCount; ++setup) {
            if (slot != (setup == 0 ? 0 : loadUnchecked<std::int32_t>(&control_[4 * (setup - 1)]))) {
                continue;
            }
            const auto offset = loadUnchecked<std::uint32_t>(&control_[0x10 + 4 * setup]);
            if (offset % gsSetupSize != 0 || offset / std::size_t{gsSetupSize} >= materialCount_) {
                failAt(0x10 + 4 * setup,
                       fmt::format("setup offset 0x{:X} does not match any of the class's {} materials",
                                   offset, materialCount_));
            }
            return static_cast<std::uint8_t>(offset / gsSetupSize);
        }
        return std::nullopt;
    }

    ByteView stripAt(ByteView strips, std::size_t slot) const {
        for (; !strips.empty(); strips = strips.subspan(4)) {
            if (strips[2] == slot) {
                return strips;
            }
        }
        failAt(0x2C, fmt::format("GS slot {} holds neither a setup nor a strip", slot));
    }

    void walkSlots(ByteView strips) {
        packet_.strips.reserve(strips.size() / 4);
        packet_.corners.reserve(header_[15]);
        std::uint8_t material = 0;
        std::size_t slot = 0;
        while (packet_.strips.size() < strips.size() / 4) {
            if (const auto setup = setupAt(static_cast<std::int64_t>(slot))) {
                material = *setup;
                slot += slotsPerSetup;
                continue;
            }
            const ByteView strip = stripAt(strips, slot++);
            packet_.strips.push_back(
                {material, strip[3] != 0, static_cast<std::uint16_t>(packet_.corners.size()), strip[0]});
            for (int corner = 0; corner < strip[0]; ++corner, slot += slotsPerVertex) {
                if (slot >= slotCount || vertexInSlot_[slot] == noVertex) {
                    failAt(0x2C,
                           fmt::format("a strip reads GS slot {}, to which no vertex is written", slot));
                }
                packet_.corners.push_back(vertexInSlot_[slot]);
            }
        }
        packet_.gsSlots = static_cast<int>(slot);
    }

    const ByteReader& table_;
    ByteView header_;
    std::int64_t start_;
    ByteView control_;
    std::size_t materialCount_;
    std::array<std::uint16_t, slotCount> vertexInSlot_;
    TiePacket packet_;
};

} // namespace

std::size_t TiePacket::triangleCount() const {
    std::size_t count = 0;
    for (const TieStrip& strip : strips) {
        count += std::max(strip.count - 2, 0);
    }
    return count;
}

std::size_t triangleCountOf(const std::vector<TiePacket>& packets) {
    std::size_t count = 0;
    for (const TiePacket& packet : packets) {
        count += packet.triangleCount();
    }
    return count;
}

TiePacket readTiePacket(const ByteReader& table, std::int64_t number, std::size_t materialCount, Game game) {
    return PacketReader(table, number, materialCount).read(game);
}

} // namespace trestle::ratchet
