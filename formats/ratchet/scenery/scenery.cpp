#include "formats/ratchet/scenery/scenery.h"

#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/codec/shrub_class.h"
#include "formats/ratchet/codec/wad.h"
#include "formats/ratchet/level/damage.h"
#include "formats/ratchet/scenery/moby_nodes.h"
#include "formats/ratchet/scenery/scenery_models.h"
#include "formats/ratchet/tables/handles.h"

namespace trestle::ratchet {
namespace {

std::shared_ptr<const Image> imageOfAsset(const std::shared_ptr<const TextureAsset>& asset) {
    return asset ? asset->image() : nullptr;
}

void spendCorners(std::int64_t& cornersLeft, const StripMesh& mesh) {
    cornersLeft -= std::ssize(mesh.corners) + std::ssize(mesh.strips);
    if (cornersLeft < 0) {
        fail("the strips add up to more than the limit of {} corners", maxSceneryCorners);
    }
}

class TerrainDecoder {
public:
    TerrainDecoder(const OpenedLevel& level, const std::vector<LightSet>& lights, Scenery& scenery)
        : level_(level), lights_(lights), scenery_(scenery),
          textures_(level.core, CoreTable::TerrainTextures, "terrain", scenery.problems) {}

    void decode() {
        attempt(scenery_.problems, "terrain-damaged", "the terrain", [&] {
            if (const auto block = level_.core.block(CoreBlock::Terrain, "terrain")) {
                addBlock(*block);
            }
        });
        // Chunk 0 repeats the core's.
        for (std::size_t chunk = 1; chunk < level_.chunks.size(); ++chunk) {
            attempt(scenery_.problems, "terrain-damaged", fmt::format("the terrain of chunk {}", chunk), [&] {
                if (const auto stream = readChunkStream(level_.chunks[chunk].view, ChunkStream::Terrain)) {
                    const Bytes block = decompressWad(*stream, maxCoreBytes);
                    addBlock({block, "terrain"});
                }
            });
        }
    }

private:
    int visibilityBitOf(const TerrainFragment& fragment, std::int64_t number, std::int64_t count) const {
        const std::optional<OcclusionMappings>& mappings = level_.shownGameplay().mappings;
        if (!mappings) {
            return -1;
        }
        const std::vector<OcclusionRecord>& records = mappings->terrain;
        if (level_.hasFurtherChunks()) {
            const bool exists = fragment.recordNumber >= 0 && fragment.recordNumber < std::ssize(records);
            return exists ? records[fragment.recordNumber].bit : -1;
        }
        return std::ssize(records) == count ? records[number].bit : -1;
    }

    /// A damaged fragment is left out; the first is reported, and counts for the rest.
    void addBlock(const ByteReader& block) {
        const std::int64_t count = readFragmentCount(block);
        std::vector<Error> damage;
        for (std::int64_t number = 0; number < count && cornersLeft_ >= 0; ++number) {
            try {
                const TerrainFragment fragment = readTerrainFragment(block, number);
                spendCorners(cornersLeft_, fragment.mesh);
                scenery_.terrain.push_back(
                    {terrainModel(fragment, fmt::format("terrain_{}", scenery_.terrain.size()), lights_,
                                  [&](std::int32_t texture) { return imageOfAsset(textures_.get(texture)); }),
                     visibilityBitOf(fragment, number, count)});
            } catch (const Error& error) {
                damage.push_back(error);
            }
        }
        if (!damage.empty()) {
            throw damage.front().within(fmt::format("{} of {} fragments, first", damage.size(), count));
        }
    }

    const OpenedLevel& level_;
    const std::vector<LightSet>& lights_;
    Scenery& scenery_;
    TextureReader textures_;
    std::int64_t cornersLeft_ = maxSceneryCorners;
};

void decodeShrubClasses(const OpenedCore& core, Scenery& scenery) {
    TextureReader textures(core, CoreTable::ShrubTextures, "shrub", scenery.problems);
    std::int64_t cornersLeft = maxSceneryCorners;
    for (const ClassEntry& entry : core.shrubEntries) {
        const Handle handle = shrubClassHandle(entry.number);
        const auto imageOf = [&](std::int32_t place) {
            return place < std::ssize(entry.textures)
                       ? imageOfAsset(textures.get(entry.textures[place], handle))
                       : nullptr;
        };
        const auto decode = [&] {
            spendCorners(cornersLeft, {});
            const ByteReader block = core.blockAt(entry.coreOffset, "shrub class");
            const StripMesh mesh =
                readShrubClass(block.part(0, std::min(block.size(), maxClassBytes), "shrub class"));
            spendCorners(cornersLeft, mesh);
            scenery.shrubClasses[entry.number] = {
                shrubModel(mesh, fmt::format("shrub_class_{}", entry.number), imageOf), mesh.normals};
        };
        attempt(scenery.problems, "class-damaged", fmt::format("shrub class {}", entry.number), decode,
                handle);
    }
}

void decodeSky(const OpenedCore& core, const ByteReader& block, Scenery& scenery) {
    const Sky sky = readSky(block);
    std::vector<TextureAsset> textures;
    textures.reserve(sky.textures.size());
    for (const Texture& texture : sky.textures) {
        textures.emplace_back(fmt::format("sky_texture_{}", textures.size()), texture, core.bytes, core.game);
    }
    for (const std::vector<SkyCluster>& shell : sky.shells) {
        scenery.skyShells.push_back(
            skyShellModel(shell, fmt::format("sky_shell_{}", scenery.skyShells.size()),
                          [&](std::int32_t texture) { return textures[texture].image(); }));
    }
}

} // namespace

std::vector<TerrainPiece> terrainUnder(const OpenedLevel& level, const std::vector<LightSet>& lights) {
    if (&lights == &level.shownGameplay().lights || level.scenery().terrain.empty()) {
        return level.scenery().terrain;
    }
    Scenery relit;
    TerrainDecoder(level, lights, relit).decode();
    return std::move(relit.terrain);
}

Scenery decodeScenery(const OpenedLevel& level) {
    const OpenedCore& core = level.core;
    Scenery scenery;
    for (const ClassEntry& entry : core.shrubEntries) {
        scenery.shrubClasses.try_emplace(entry.number);
    }
    if (core.bytes && !core.mobyEntries.empty()) {
        decodeMobyClasses(level, scenery);
    }
    if (!core.bytes || level.looseClass) {
        return scenery;
    }
    TerrainDecoder(level, level.shownGameplay().lights, scenery).decode();
    decodeShrubClasses(core, scenery);
    attempt(scenery.problems, "sky-damaged", "the sky", [&] {
        if (const auto block = core.block(CoreBlock::Sky, "sky")) {
            decodeSky(core, *block, scenery);
        }
    });
    attempt(scenery.problems, "visibility-damaged", "the visibility grid", [&] {
        if (const auto block = core.block(CoreBlock::Visibility, "visibility grid")) {
            scenery.visibility = std::make_shared<const VisibilityGrid>(readVisibilityGrid(*block));
        }
    });
    return scenery;
}

const Scenery& OpenedLevel::scenery() const {
    return *lazyScenery.get([this] { return std::make_shared<const Scenery>(decodeScenery(*this)); });
}

} // namespace trestle::ratchet
