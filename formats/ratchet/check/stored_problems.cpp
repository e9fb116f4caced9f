#include "formats/ratchet/check/stored_problems.h"

#include "core/view/face_tree.h"
#include "formats/ratchet/codec/level_data.h"
#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/codec/packet_load.h"
#include "formats/ratchet/codec/stream_rules.h"
#include "formats/ratchet/scenery/scenery.h"
#include "formats/ratchet/tables/handles.h"

namespace trestle::ratchet {
namespace {

void addIfRefused(std::vector<Problem>& problems, const char* rule, std::string_view lead,
                  const std::function<void()>& check) {
    try {
        check();
    } catch (const Error& error) {
        problems.push_back({.rule = rule, .message = fmt::format("{}: {}", lead, error.what())});
    }
}

void checkStreams(const OpenedLevel& level, std::vector<Problem>& problems) {
    const auto check = [&](std::string_view name, const ByteReader& stream) {
        addIfRefused(problems, "stream-rules",
                     fmt::format("The game cannot decompress the {}; `repack --rebuild` rewrites it", name),
                     [&] { requireStreamRules(stream); });
    };
    if (level.core.bytes) {
        check("core data", readDataBlock({level.parts[dataPart].view, partNames[dataPart]},
                                         DataBlock::CoreData, level.game));
    }
    for (const OpenedGameplay& copy : level.gameplay) {
        if (level.game != Game::Rac4) {
            check(partNames[copy.part], {level.parts[copy.part].view, "stream"});
        }
    }
}

/// The game uploads the entries back to back, and textures name them by their place in the file.
void requireGsRamInOrder(const OpenedCore& core) {
    const ByteReader table = readCoreTable(core.index(), CoreTable::GsRam);
    std::int64_t next = 0;
    for (std::int64_t offset = 0; offset < table.size(); offset += strideOf(CoreTable::GsRam)) {
        const auto format = table.read<std::int32_t>(offset, "format");
        if (const auto stored = table.read<std::int32_t>(offset + 12, "offset"); stored != next) {
            table.failAt(offset, fmt::format("an entry is at 0x{:X}, but the game uploads it to 0x{:X}",
                                             stored, next));
        }
        if (format != 0 && format != 0x13) {
            // The size of any other format is not known, and so neither is the place of the next.
            return;
        }
        const std::int64_t pixels =
            table.read<std::int16_t>(offset + 4, "width") * table.read<std::int16_t>(offset + 6, "height");
        next += format == 0 ? 0x400 : std::max(gsBlockSize, pixels);
        core.gsRam().view(0, next, "the entries so far");
    }
}

void checkPacketTables(const OpenedCore& core, const ClassAsset& asset, const TieClass& decoded,
                       std::vector<Problem>& problems) {
    const ByteReader blob = core.blockAt(asset.entry.coreOffset, "class");
    std::set<std::int64_t> tables;
    for (std::int64_t lod = 0; lod < std::ssize(decoded.lods); ++lod) {
        if (!decoded.lods[lod].empty() &&
            !tables.insert(readStatedLod(blob, lod, core.game).packetTable).second) {
            problems.push_back(
                {.object = classHandle(asset.entry.number),
                 .rule = "packet-table-shared",
                 .message = fmt::format(
                     "LOD {} shares its packet table with another, and the loader rewrites each in place",
                     lod)});
        }
    }
}

void checkRac1Core(const OpenedCore& core, std::vector<Problem>& problems) {
    addIfRefused(problems, "gs-ram-order", "Textures will have the wrong palettes and mips",
                 [&] { requireGsRamInOrder(core); });
    for (const auto& [number, asset] : core.classes) {
        if (asset->decoded) {
            checkPacketTables(core, *asset, *asset->decoded, problems);
        }
    }
}

void checkLights(const OpenedLevel& level, std::vector<Problem>& problems) {
    if (const std::size_t count = level.shownGameplay().lights.size();
        level.game == Game::Rac1 && count > gameMaxLightSets) {
        problems.push_back(
            {.rule = "too-many-lights",
             .message = fmt::format("The level has {} light sets, and the game has room for {}", count,
                                    gameMaxLightSets)});
    }
}

/// By the counts that it was stored with. Encoding it again could pair its vertices differently.
bool fitsAsStored(const TiePacket& packet) {
    PacketLoad load{static_cast<std::size_t>(packet.setupCount), packet.strips.size(), packet.corners.size()};
    std::ranges::copy(packet.verticesByPhase, load.writes.begin());
    return load.fits();
}

/// How far the vertices of a LOD at morph 1 stay from the next LOD at most.
float widestMorphGap(const Lod& lod, const Lod& next) {
    const FaceTree surface(next);
    float widest = 0;
    for (const Mesh& mesh : lod.meshes) {
        for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
            widest = std::max(widest, surface.distanceTo(mesh.position(vertex, 1)));
        }
    }
    return widest;
}

std::vector<Problem> findMeshProblems(const ClassAsset& asset, const TieClass& decoded, Game game) {
    // Of the class's diagonal: a smaller gap is a pixel or two where the LODs switch.
    constexpr float visibleGap = 0.01F;
    std::vector<Problem> problems;
    const auto warn = [&](const char* rule, std::string message) {
        problems.push_back(
            {Problem::Severity::Warning, classHandle(asset.entry.number), rule, std::move(message)});
    };
    const Model& model = *asset.model();
    for (std::size_t lod = 0; lod < lodCount; ++lod) {
        const std::vector<TiePacket>& packets = decoded.lods[lod];
        if (const auto large = std::ranges::find_if_not(packets, fitsAsStored);
            game == Game::Rac1 && large != packets.end()) {
            warn("packet-too-large",
                 fmt::format("Packet {} of LOD {} is larger than the vector unit is thought to have room for",
                             large - packets.begin(), lod));
        }
        if (lod + 1 == lodCount || model.lods[lod + 1].triangleCount() == 0) {
            continue;
        }
        if (const float gap = widestMorphGap(model.lods[lod], model.lods[lod + 1]);
            gap > visibleGap * model.bounds.diagonal().norm()) {
            warn("morph-gap",
                 fmt::format("Fully morphed, LOD {} stays up to {:.3g} from LOD {}, so it pops at the switch",
                             lod, gap, lod + 1));
        }
    }
    if (std::ranges::any_of(decoded.blends, [](const SlotBlend& blend) {
            return std::ranges::count(blend, missingSlot) > 0;
        })) {
        warn("light-slot-missing",
             "Its remap tables leave some vertices without a light slot, so they are drawn grey");
    }
    if (const std::size_t most = game == Game::Rac1 ? gameMaxTieMaterials : sequelMaxTieMaterials;
        decoded.materials.size() > most) {
        warn("too-many-materials", fmt::format("It has {} materials, and the game is thought to take {}",
                                               decoded.materials.size(), most));
    }
    return problems;
}

} // namespace

const std::vector<Problem>& storedProblems(const OpenedLevel& level) {
    return level.lazyStoredProblems.get([&] {
        std::vector<Problem> problems = level.core.problems;
        std::ranges::copy(level.problems, std::back_inserter(problems));
        if (level.looseClass) {
            return problems;
        }
        std::ranges::copy(level.scenery().problems, std::back_inserter(problems));
        std::ranges::copy(level.missions().problems, std::back_inserter(problems));
        checkStreams(level, problems);
        if (level.core.bytes && level.game == Game::Rac1) {
            checkRac1Core(level.core, problems);
        }
        checkLights(level, problems);
        return problems;
    });
}

const std::vector<Problem>& meshProblems(const ClassAsset& asset, Game game) {
    return asset.lazyProblems.get([&] {
        return asset.decoded ? findMeshProblems(asset, *asset.decoded, game) : std::vector<Problem>();
    });
}

} // namespace trestle::ratchet
