#pragma once

#include "formats/ratchet/codec/tie_packet.h"

namespace trestle::ratchet {

constexpr std::size_t lodCount = 3;
constexpr std::int64_t tieClassHeaderSize = 0x80;

/// Near, mid and far.
using ClassDistances = std::array<float, 3>;

struct TieMaterial {
    bool clampS = false;
    bool clampT = false;

    bool operator==(const TieMaterial&) const = default;
};

struct TieClass {
    std::array<std::vector<TiePacket>, lodCount> lods; // 0x00, 0x20
    std::array<Short3, lightSlotCount> normals{};      // 0x0C
    ClassDistances distances{};                        // 0x10
    std::uint16_t mode = 0;                            // 0x24
    std::vector<TieMaterial> materials;                // 0x23, 0x2C
    /// In units of `scale`. A writer works it out anew.
    Sphere sphere;           // 0x30
    float scale = 1;         // 0x40
    std::int32_t number = 0; // 0x44

    bool skippedByGame() const { return (mode & 9) != 0; }
    /// A position or delta in the class's own space.
    Vector3 toClassSpace(const Short3& stored) const {
        return Vector3(stored[0], stored[1], stored[2]) * (scale / 1024);
    }
};

/// A class has no signature: this tests that the fields of a header agree as they do on retail.
bool looksLikeTieClass(ByteView header);

/// All numbers of the result are finite.
TieClass readTieClass(const ByteReader& blob);
/// For packets that fit the vector unit, at most 255 to a LOD.
Bytes writeTieClass(const TieClass& tieClass);
void writeClassDistances(std::span<std::uint8_t> blob, const ClassDistances& distances);

} // namespace trestle::ratchet
