#include "formats/ratchet/codec/derived_fields.h"
#include "formats/ratchet/codec/packet_load.h"

#include <utility>

namespace trestle::ratchet {
namespace {

/// Where a packet's setups, strips and vertices go in the GS packet.
struct SlotPlan {
    struct Setup {
        std::size_t slot;
        std::uint8_t material;
    };

    struct Write {
        std::uint16_t vertex;
        std::uint16_t slot;
        /// 0 in a single phase.
        std::uint16_t secondSlot;
    };

    std::vector<Setup> setups;
    std::vector<StripPlace> strips;
    /// Single dinky, double dinky, single fat, double fat.
    std::array<std::vector<Write>, 4> phases;
    PacketLoad load;

    std::size_t dinky() const { return phases[0].size() + phases[1].size(); }
    std::size_t fat() const { return phases[2].size() + phases[3].size(); }
    std::size_t lightElements() const { return roundUp(dinky(), 4) / 4 + fat(); }
};

/// A vertex written again changes nothing, and neither does a fat one written as a dinky first.
void fillPhases(SlotPlan& plan) {
    auto& phases = plan.phases;
    const std::array<std::size_t, 4> stored = plan.load.storedWrites();
    for (std::size_t phase = 0; phase < phases.size(); ++phase) {
        if (phases[phase].size() < stored[phase]) {
            // An empty phase borrows from the next that has a vertex; the last, from the one before it.
            const auto lender = std::find_if(phases.begin() + phase, phases.end(),
                                             [](const auto& writes) { return !writes.empty(); });
            SlotPlan::Write write = (lender != phases.end() ? *lender : phases[2]).back();
            write.secondSlot = phase % 2 == 1 ? write.slot : 0;
            phases[phase].resize(stored[phase], write);
        }
    }
}

SlotPlan planSlots(const TiePacket& packet) {
    expect(!packet.corners.empty(), "a packet draws something");
    SlotPlan plan;
    // Slot 0 holds a setup, so it can stand for none.
    std::vector<std::uint16_t> waitingSlot(packet.vertices.size());
    for (auto& writes : plan.phases) {
        writes.reserve(packet.corners.size());
    }
    const auto addWrite = [&](std::uint16_t vertex, std::uint16_t secondSlot) {
        const std::size_t phase = (packet.vertices[vertex].fat ? 2 : 0) + (secondSlot != 0 ? 1 : 0);
        plan.phases[phase].push_back({vertex, std::exchange(waitingSlot[vertex], 0), secondSlot});
        ++plan.load.writes[phase];
    };
    for (const TieStrip& strip : packet.strips) {
        if (plan.setups.empty() || plan.setups.back().material != strip.material) {
            plan.setups.push_back({plan.load.gsSlots(), strip.material});
            ++plan.load.setups;
        }
        plan.strips.push_back({plan.load.gsSlots(), strip.count});
        ++plan.load.strips;
        for (std::size_t corner = 0; corner < strip.count; ++corner, ++plan.load.corners) {
            const std::uint16_t vertex = packet.corners[strip.first + corner];
            if (waitingSlot[vertex] != 0) {
                addWrite(vertex, plan.load.gsSlots());
            } else {
                waitingSlot[vertex] = plan.load.gsSlots();
            }
        }
    }
    for (std::size_t vertex = 0; vertex < waitingSlot.size(); ++vertex) {
        if (waitingSlot[vertex] != 0) {
            addWrite(vertex, 0);
        }
    }
    fillPhases(plan);
    return plan;
}

template <Scalar T, std::size_t Count>
void appendEach(Bytes& bytes, const std::int64_t (&values)[Count]) {
    std::array<std::uint8_t, sizeof(T) * Count> stored{};
    for (std::size_t i = 0; i < Count; ++i) {
        store<T>(stored, sizeof(T) * i, static_cast<T>(values[i]));
    }
    bytes.insert(bytes.end(), stored.begin(), stored.end());
}

void appendControl(Bytes& data, const TiePacket& packet, const SlotPlan& plan) {
    data.resize(0x20);
    for (std::size_t setup = 0; setup < plan.setups.size(); ++setup) {
        if (setup > 0) {
            store<std::int32_t>(data, 4 * (setup - 1), plan.setups[setup].slot);
        }
        store<std::int32_t>(data, 0x10 + 4 * setup, plan.setups[setup].material * gsSetupSize);
    }
    // The dinky loops are pipelined: each sees its marker some vertices before its last.
    const auto marker = [&](std::size_t phase, std::size_t following) -> std::int64_t {
        return plan.phases[phase].empty() ? 0 : plan.phases[phase].rbegin()[following].slot;
    };
    const auto dinky = static_cast<std::int64_t>(plan.dinky());
    const auto fat = static_cast<std::int64_t>(plan.fat());
    appendEach<std::uint8_t>(data, {plan.phases[1].empty(), fat == 0, unpackByteOf(plan.setups.size()),
                                    std::ssize(packet.strips), marker(0, 3), marker(1, 2), marker(2, 0),
                                    marker(3, 0), 2 * dinky + 4, 3 * fat + 6, dinky, fat});
    for (std::size_t i = 0; i < packet.strips.size(); ++i) {
        appendEach<std::uint8_t>(data,
                                 {packet.strips[i].count, 0, static_cast<std::int64_t>(plan.strips[i].slot),
                                  packet.strips[i].flipped});
    }
}

void appendVertices(Bytes& data, const TiePacket& packet, const SlotPlan& plan) {
    constexpr std::int64_t q = 4096;
    for (std::size_t phase = 0; phase < plan.phases.size(); ++phase) {
        for (const SlotPlan::Write& write : plan.phases[phase]) {
            const TieVertex& vertex = packet.vertices[write.vertex];
            if (phase >= 2) {
                appendEach<std::int16_t>(data,
                                         {vertex.delta[0], vertex.delta[1], vertex.delta[2], write.slot});
            }
            appendEach<std::int16_t>(data, {vertex.position[0], vertex.position[1], vertex.position[2],
                                            phase >= 2 ? 0 : write.slot, vertex.uv[0], vertex.uv[1], q,
                                            write.secondSlot});
        }
    }
}

/// `base` is the place of the palette that this copy reads, as the game keeps two.
void appendLightSlots(Bytes& data, const TiePacket& packet, const SlotPlan& plan, int base) {
    for (std::size_t phase = 0; phase < plan.phases.size(); ++phase) {
        for (const SlotPlan::Write& write : plan.phases[phase]) {
            const auto& slots = packet.vertices[write.vertex].lightSlots;
            if (phase < 2) {
                data.push_back(base + slots[0]);
            } else {
                padTo(data, 4);
                appendEach<std::uint8_t>(data, {base + slots[0], base + slots[1], base + slots[2], 0xFF});
            }
        }
    }
    padTo(data, 16);
}

} // namespace

std::array<std::size_t, 4> PacketLoad::storedWrites() const {
    const std::size_t leastFat = writes[2] + writes[3] > 0 ? 1 : 0;
    return {std::max<std::size_t>(writes[0], 4), writes[1] > 0 ? std::max<std::size_t>(writes[1], 3) : 0,
            std::max(writes[2], leastFat), std::max(writes[3], leastFat)};
}

bool PacketLoad::fits() const {
    const std::array<std::size_t, 4> stored = storedWrites();
    const std::size_t dinky = stored[0] + stored[1];
    const std::size_t fat = stored[2] + stored[3];
    // The control data ends where the vertices start, those where the instance does, and light copy A
    // before copy B.
    return setups <= maxSetupsInPacket && 4 + 5 * setups + strips <= 50 && 2 * dinky + 3 * fat <= 148 &&
           roundUp(dinky, 4) / 4 + fat <= 38 && gsSlots() <= maxGsSlotsInPacket;
}

bool fitsVectorUnit(const TiePacket& packet) {
    return planSlots(packet).load.fits();
}

StoredPacket writeTiePacket(const TiePacket& packet) {
    const SlotPlan plan = planSlots(packet);
    expect(plan.load.fits(), "the packet fits the vector unit");
    StoredPacket stored{.header = Bytes(4)};
    stored.data.reserve(0x800);
    const auto endRegion = [&] {
        padTo(stored.data, 16);
        return std::ssize(stored.data) / 16;
    };
    appendControl(stored.data, packet, plan);
    const std::int64_t vertices = endRegion();
    appendVertices(stored.data, packet, plan);
    const std::int64_t lights = endRegion();
    appendLightSlots(stored.data, packet, plan, 0);
    appendLightSlots(stored.data, packet, plan, lightSlotCount);
    const std::int64_t steps = endRegion();
    append(stored.data, stepTableOf(plan.strips));
    const std::int64_t setups = std::ssize(plan.setups);
    const std::int64_t strips = std::ssize(packet.strips);
    appendEach<std::uint8_t>(stored.header,
                             {setups, 5 * setups, 3 + strips, vertices - 2, vertices, lights - vertices,
                              lights, static_cast<std::int64_t>(plan.lightElements()), steps,
                              endRegion() - steps, strips, std::ssize(packet.corners)});
    return stored;
}

} // namespace trestle::ratchet
