#pragma once

#include "core/base/color.h"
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

struct SequelSlot {
    Vector3 normal = Vector3::UnitZ();
    /// The one of the 64 that stands for it in a Palette.
    std::uint8_t entry = 0;
};

/// A sequel's vertex has the mean colour of four slots, which need not differ.
using SlotBlend = std::array<std::uint16_t, 4>;
// In place of a slot's number.
constexpr std::uint16_t ownColorSlot = 0xFFFD;
constexpr std::uint16_t blackSlot = 0xFFFE;
/// The remap table gives no colour, or names a slot that the class lacks.
constexpr std::uint16_t missingSlot = 0xFFFF;

/// The offsets are RAC1's.
struct TieClass {
    std::array<std::vector<TiePacket>, lodCount> lods; // 0x00, 0x20
    std::array<Short3, lightSlotCount> normals{};      // 0x0C
    ClassDistances distances{};                        // 0x10
    std::uint16_t mode = 0;                            // 0x24
    std::vector<TieMaterial> materials;                // 0x23, 0x2C
    /// In units of `scale`. A writer works it out again.
    Sphere sphere;           // 0x30
    float scale = 1;         // 0x40
    std::int32_t number = 0; // 0x44
    std::vector<SequelSlot> sequelSlots;
    /// A sequel's, each once.
    std::vector<SlotBlend> blends = {};
    /// For each stored vertex of a LOD, packet after packet, its place in `blends`.
    std::array<std::vector<std::uint16_t>, lodCount> vertexBlends = {};
    /// What `ownColorSlot` shows, unlit.
    Color ownColor = {};

    bool skippedByGame() const { return (mode & 9) != 0; }
    /// A position or delta in the class's own space.
    Vector3 toClassSpace(const Short3& stored) const {
        return Vector3(stored[0], stored[1], stored[2]) * (scale / 1024);
    }
};

/// A class has no signature: this tests that the fields of a header agree as they do on retail.
bool looksLikeTieClass(ByteView header);
/// The same test for the classes of all the games. Not set if it is none.
std::optional<Game> gameOfTieClass(ByteView header);

/// All numbers of the result are finite.
TieClass readTieClass(const ByteReader& blob, Game game = Game::Rac1);

/// What the header says of a LOD, which reading does not depend on.
struct StatedLod {
    std::int64_t packetTable = 0;
    std::int64_t triangles = 0;
    std::int64_t strips = 0;
};
StatedLod readStatedLod(const ByteReader& blob, std::int64_t lod, Game game);
/// For packets that fit the vector unit, at most 255 to a LOD.
Bytes writeTieClass(const TieClass& tieClass);
void writeClassDistances(std::span<std::uint8_t> blob, const ClassDistances& distances);

} // namespace trestle::ratchet
