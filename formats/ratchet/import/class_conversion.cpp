#include "formats/ratchet/import/class_conversion.h"

#include "core/base/numbering.h"
#include "formats/ratchet/codec/packet_load.h"
#include "formats/ratchet/import/packets.h"

#include <utility>

namespace trestle::ratchet {
namespace {

/// One reader of the sequels takes texture coordinates as unsigned, so whole repeats are added where they
/// fit.
void raiseUvs(std::span<TieVertex, 3> face, const TieMaterial& material) {
    constexpr int repeat = 4096;
    for (std::size_t axis = 0; axis < 2; ++axis) {
        const auto [low, high] = std::minmax({face[0].uv[axis], face[1].uv[axis], face[2].uv[axis]});
        if (low >= 0 || (axis == 0 ? material.clampS : material.clampT)) {
            continue;
        }
        // Neighbours that are shifted alike go on sharing their vertices.
        for (const int step : {4 * repeat, repeat}) {
            if (const auto shift = static_cast<int>(roundUp(-low, step)); high + shift <= INT16_MAX) {
                std::ranges::for_each(face, [&](TieVertex& vertex) {
                    vertex.uv[axis] = static_cast<std::int16_t>(vertex.uv[axis] + shift);
                });
                break;
            }
        }
    }
}

std::array<std::int32_t, 6> keyOfStoredVertex(const TieVertex& vertex, std::uint8_t material) {
    const auto pair = [](std::int16_t low, std::int16_t high) {
        return std::bit_cast<std::int32_t>(std::array{low, high});
    };
    const auto& slots = vertex.lightSlots;
    return {pair(vertex.position[0], vertex.position[1]), pair(vertex.position[2], vertex.delta[0]),
            pair(vertex.delta[1], vertex.delta[2]),       pair(vertex.uv[0], vertex.uv[1]),
            slots[0] | slots[1] << 8 | slots[2] << 16,    material | (vertex.fat ? 256 : 0)};
}

StoredLod unpackedLod(const std::vector<TiePacket>& packets, const TieClass& tieClass, Game game) {
    std::vector<std::pair<TieVertex, std::uint8_t>> corners;
    std::vector<std::array<std::int32_t, 6>> keys;
    for (const TiePacket& packet : packets) {
        for (const TieStrip& strip : packet.strips) {
            for (std::size_t last = 2; last < strip.count; ++last) {
                const auto [a, b, c] = packet.triangle(strip, last);
                std::array face{packet.vertices[a], packet.vertices[b], packet.vertices[c]};
                if (face[0] == face[1] || face[1] == face[2] || face[0] == face[2]) {
                    continue;
                }
                if (game != Game::Rac1) {
                    raiseUvs(face, tieClass.materials[strip.material]);
                }
                for (const TieVertex& vertex : face) {
                    corners.emplace_back(vertex, strip.material);
                    keys.push_back(keyOfStoredVertex(vertex, strip.material));
                }
            }
        }
    }
    Numbering numbering = keys.empty() ? Numbering() : numberKeys(keys);
    StoredLod lod{.corners = std::move(numbering.numbers)};
    for (const std::uint32_t first : numbering.firsts) {
        lod.vertices.push_back(corners[first].first);
        lod.materials.push_back(corners[first].second);
    }
    return lod;
}

bool hasFlippedStrips(const TieClass& tieClass) {
    return std::ranges::any_of(tieClass.lods, [](const std::vector<TiePacket>& lod) {
        return std::ranges::any_of(lod, [](const TiePacket& packet) {
            return std::ranges::any_of(packet.strips, &TieStrip::flipped);
        });
    });
}

} // namespace

SequelForm sequelFormOf(const LevelState& state) {
    const bool isDeadlocked = state.opened().game == Game::Rac4;
    std::ptrdiff_t votes = 0;
    for (const auto& [number, asset] : state.opened().core.classes) {
        if (asset->decoded) {
            votes += hasFourthSetupPositions(state.classes().blobOf(*asset), *asset->decoded) ? 1 : -1;
        }
    }
    return {isDeadlocked || votes >= 0, isDeadlocked};
}

Bytes writeClassForLevel(const LevelState& state, const TieClass& tieClass) {
    const Game game = state.opened().game;
    const std::size_t mostPackets = game == Game::Rac1 ? maxPacketsInLod : maxPacketsInSequelLod;
    TieClass packed = tieClass;
    for (std::size_t lod = 0; lod < lodCount; ++lod) {
        const StoredLod stored = unpackedLod(tieClass.lods[lod], tieClass, game);
        if (!stored.corners.empty()) {
            packed.lods[lod] = makePackets(stored, mostPackets);
        } else if (lod == 0) {
            fail("the class has no triangles");
        } else {
            // Only the sequels are known to do without a LOD.
            packed.lods[lod] = game == Game::Rac1 ? packed.lods[lod - 1] : std::vector<TiePacket>();
        }
        if (game == Game::Rac1 && packed.lods[lod].size() > mostPackets) {
            fail("its LOD {} needs {} packets, and a tie class holds {}", lod, packed.lods[lod].size(),
                 mostPackets);
        }
    }
    return game == Game::Rac1 ? writeTieClass(packed) : writeSequelClass(packed, sequelFormOf(state));
}

ConvertedClass convertedForLevel(const LevelState& state, PackedClass packed) {
    const Game from = std::exchange(packed.game, state.opened().game);
    if (from == Game::Rac1 && packed.game == Game::Rac1) {
        return {std::move(packed)};
    }
    const TieClass decoded = readTieClass({packed.blob, "copied class"}, from);
    if (from != Game::Rac1 && packed.game != Game::Rac1) {
        const SequelForm form = sequelFormOf(state);
        if (form.isAfterRac2 || !hasFourthSetupPositions(packed.blob, decoded) ||
            !hasFlippedStrips(decoded)) {
            packed.blob = inSequelForm(packed.blob, decoded, form);
            return {std::move(packed)};
        }
    }
    packed.blob = writeClassForLevel(state, decoded);
    return {std::move(packed), decoded.sequelSlots};
}

TieInstance convertedTie(TieInstance tie, Game from, Game to, std::span<const SequelSlot> mergedSlots) {
    if (from != Game::Rac1 && to != Game::Rac1 && mergedSlots.empty()) {
        return tie;
    }
    Palette colors;
    std::ranges::transform(tie.ambient, colors.begin(), ambientColor);
    if (from != Game::Rac1) {
        // Without a light, this gives the mean ambient colour of each entry's slots.
        colors = lightSequelSlots({mergedSlots.begin(), mergedSlots.end()}, tie.colors, Lighter(LightSet{}));
    }
    tie.colors.clear();
    tie.ambient = {};
    if (to == Game::Rac1) {
        std::ranges::transform(colors, tie.ambient.begin(),
                               [](Color color) { return storedAmbient(color, 0x8000); });
    } else {
        tie.colors = withSequelAmbient(uniformSequelColors({0, 0, 0}, colors.size()), colors);
    }
    return tie;
}

} // namespace trestle::ratchet
