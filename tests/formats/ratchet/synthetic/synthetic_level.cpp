#include "tests/formats/ratchet/synthetic/synthetic_level.h"

#include "formats/ratchet/codec/core_index.h"
#include "formats/ratchet/codec/gameplay.h"
#include "formats/ratchet/codec/level_data.h"
#include "formats/ratchet/codec/level_file.h"
#include "formats/ratchet/codec/lighting.h"
#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/codec/occlusion_mappings.h"
#include "formats/ratchet/codec/wad.h"
#include "formats/ratchet/collision/collision_mesh.h"
#include "tests/formats/ratchet/synthetic/dice.h"
#include "tests/formats/ratchet/synthetic/synthetic_class.h"
#include "tests/formats/ratchet/synthetic/synthetic_collision.h"
#include "tests/formats/ratchet/synthetic/synthetic_moby.h"
#include "tests/formats/ratchet/synthetic/synthetic_scenery.h"
#include "tests/formats/ratchet/synthetic/synthetic_texture.h"

namespace trestle::ratchet {
namespace {

constexpr std::int32_t firstClassNumber = 1000;
constexpr int lightSetCount = 4;
constexpr float margin = 40;

int shrubClassCount(std::size_t tieClasses) {
    return 1 + static_cast<int>(tieClasses) / 6;
}

float sideOfTies(int count) {
    return 6 * std::sqrt(static_cast<float>(count));
}

void addIndexTable(Bytes& index, std::size_t field, const Bytes& table, std::size_t stride) {
    store<std::int32_t>(index, field, table.size() / stride);
    store<std::int32_t>(index, field + 4, index.size());
    append(index, table);
}

Bytes joinLevelData(const Bytes& index, const Bytes& gsRam, const Bytes& coreStream) {
    Bytes data(levelDataHeaderSize());
    for (std::size_t field = 0; field < data.size(); field += 8) {
        writeRange(data, field, {-1, 0});
    }
    for (const auto& [block, content] : {std::pair{DataBlock::CoreIndex, &index},
                                         {DataBlock::GsRam, &gsRam},
                                         {DataBlock::CoreData, &coreStream}}) {
        padTo(data, 0x40);
        writeRange(data, dataBlockField(block), {std::ssize(data), std::ssize(*content)});
        append(data, *content);
    }
    return data;
}

void addBlock(Bytes& index, Bytes& core, CoreBlock block, ByteView content) {
    if (content.empty()) {
        return;
    }
    store<std::int32_t>(index, static_cast<std::size_t>(block), core.size());
    append(core, content);
    padTo(core, 0x100);
}

/// Returns their entries.
Bytes addTextures(TextureBank& bank, std::size_t count, std::int16_t largestSide) {
    const std::size_t first = bank.entries.size() / textureEntrySize;
    for (std::size_t number = first; number < first + count; ++number) {
        addSyntheticTexture(bank, number, largestSide);
    }
    return {bank.entries.end() - count * textureEntrySize, bank.entries.end()};
}

int terrainTextureCount(std::size_t tieClasses) {
    return 1 + static_cast<int>(std::min<std::size_t>(tieClasses / 3, 60));
}

/// Returns their entries, which have the form of a tie class's.
Bytes addMobyClasses(Bytes& core, int count) {
    Bytes table;
    for (int number = 0; number < count; ++number) {
        append(table,
               writeTieClassEntry(
                   {static_cast<std::int32_t>(core.size()), number, {static_cast<std::uint8_t>(number)}}));
        append(core, syntheticMobyClass(number));
        padTo(core, 0x40);
    }
    return table;
}

/// A block that is empty is left out.
struct LevelContent {
    std::vector<TieClass> classes;
    std::vector<TieInstance> ties;
    SyntheticTerrain terrain;
    Bytes visibility;
    Bytes sky;
    Bytes collision;
    int mobyClasses = 0;
    std::int16_t largestTexture = 256;
    bool hasPalCopy = true;
};

Bytes buildLevelData(const LevelContent& content) {
    const std::vector<TieClass>& classes = content.classes;
    const int mobyClasses = content.mobyClasses;
    const std::int16_t side = content.largestTexture;
    const std::size_t textureCount = std::min<std::size_t>(classes.size() * 3 / 2 + 2, 255);
    const int shrubClasses = shrubClassCount(classes.size());
    Bytes index(0x100);
    Bytes core;
    TextureBank bank;
    const auto addTable = [&](CoreTable table, const Bytes& entries) {
        addIndexTable(index, static_cast<std::size_t>(table), entries, strideOf(table));
    };
    addTable(CoreTable::TieTextures, addTextures(bank, textureCount, side));
    addTable(CoreTable::TerrainTextures, addTextures(bank, terrainTextureCount(classes.size()), side));
    addTable(CoreTable::ShrubTextures, addTextures(bank, shrubClasses, side));
    if (mobyClasses > 0) {
        addTable(CoreTable::MobyTextures, addTextures(bank, mobyClasses, side));
    }
    addTable(CoreTable::GsRam, bank.gsRamEntries);
    addBlock(index, core, CoreBlock::Terrain, content.terrain.block);
    addBlock(index, core, CoreBlock::Visibility, content.visibility);
    addBlock(index, core, CoreBlock::Sky, content.sky);
    addBlock(index, core, CoreBlock::Collision, content.collision);
    addBlock(index, core, CoreBlock::Pixels, bank.pixels);
    if (mobyClasses > 0) {
        addTable(CoreTable::MobyClasses, addMobyClasses(core, mobyClasses));
    }
    Bytes classTable;
    for (std::size_t nextTexture = 0; const TieClass& tieClass : classes) {
        ClassEntry entry{static_cast<std::int32_t>(core.size()), tieClass.number};
        while (entry.textures.size() < tieClass.materials.size()) {
            entry.textures.push_back(nextTexture++ % textureCount);
        }
        append(classTable, writeTieClassEntry(entry));
        append(core, writeTieClass(tieClass));
        padTo(core, 0x40);
    }
    Bytes shrubTable;
    for (int number = 0; number < shrubClasses; ++number) {
        append(shrubTable,
               writeTieClassEntry(
                   {static_cast<std::int32_t>(core.size()), number, {static_cast<std::uint8_t>(number)}}));
        padTo(shrubTable, strideOf(CoreTable::ShrubClasses));
        append(core, syntheticShrubClass(number));
        padTo(core, 0x40);
    }
    store<std::int32_t>(index, 0x7C, core.size());
    addTable(CoreTable::TieClasses, classTable);
    addTable(CoreTable::ShrubClasses, shrubTable);
    const Bytes stream = compressWad(core);
    writeCoreSizes(index,
                   {static_cast<std::uint32_t>(stream.size()), static_cast<std::uint32_t>(core.size())});
    return joinLevelData(index, bank.gsRam, stream);
}

/// On rolling ground; some lean, and some are mirrored.
Affine placementAt(Dice& dice, const Vector2& spot) {
    Affine transform(Eigen::Translation3f(spot.x(), spot.y(), groundHeight(spot)));
    transform.rotate(Eigen::AngleAxisf(dice.between(-3.14F, 3.14F), Vector3::UnitZ()));
    if (dice.below(5) == 0) {
        transform.rotate(Eigen::AngleAxisf(dice.between(-0.2F, 0.2F), Vector3::UnitX()));
    }
    const float size = dice.below(2) == 0 ? 1 : dice.between(0.6F, 1.5F);
    return transform.scale(Vector3(dice.below(10) == 0 ? -size : size, size, size));
}

/// Brighter and bluer towards the sky, with a little shade that differs from slot to slot.
AmbientColors bakeAmbient(Dice& dice, const TieClass& tieClass) {
    const float shade = dice.between(36, 60);
    AmbientColors ambient{};
    for (std::size_t slot = 0; slot < lightSlotCount; ++slot) {
        const float up = static_cast<float>(tieClass.normals[slot][2]) / 32767;
        const auto grey = static_cast<std::uint8_t>(shade + 16 * up + dice.between(0, 8));
        ambient[slot] = storedAmbient({grey, grey, static_cast<std::uint8_t>(grey + 8 + 6 * up)}, 0x8000);
    }
    return ambient;
}

/// Every class is used, a few of them often, and half of a class's ties stand near one spot.
std::vector<TieInstance> scatterTies(const std::vector<TieClass>& classes, int count) {
    Dice dice(count);
    std::vector<int> shares(classes.size());
    for (int tie = 0; tie < count; ++tie) {
        const float skewed = std::pow(dice.between(0, 0.9999F), 2.0F);
        ++shares[tie < std::ssize(shares) ? tie
                                          : static_cast<int>(skewed * static_cast<float>(shares.size()))];
    }
    const float side = sideOfTies(count);
    const auto anywhere = [&] {
        return Vector2{dice.between(margin, margin + side), dice.between(margin, margin + side)};
    };
    std::vector<TieInstance> ties;
    for (std::size_t place = 0; place < classes.size(); ++place) {
        const Vector2 haunt = anywhere();
        for (int i = 0; i < shares[place]; ++i) {
            const Vector2 spot = i % 2 == 0 ? anywhere() : Vector2(haunt + (anywhere() - haunt) / 3);
            const auto number = static_cast<std::int32_t>(ties.size());
            ties.push_back({.classNumber = classes[place].number,
                            .drawDistance = dice.below(4) == 0 ? 200 : gameMaxDrawDistance,
                            .occlusionKey = number,
                            .matrix = StoredMatrix::from(placementAt(dice, spot)),
                            .ambient = bakeAmbient(dice, classes[place]),
                            .lightSelector = dice.below(lightSetCount),
                            .uid = number});
        }
    }
    return ties;
}

Bytes addShrubsAndMobys(Bytes gameplay, int shrubClasses, int ties, int mobyClasses) {
    Dice dice(ties);
    const auto anywhere = [&] {
        return Vector2{margin + dice.between(0, sideOfTies(ties)),
                       margin + dice.between(0, sideOfTies(ties))};
    };
    std::vector<ShrubInstance> shrubs(ties);
    for (int place = 0; ShrubInstance & shrub : shrubs) {
        shrub.set<std::int32_t>(ShrubInstance::classField, place++ * shrubClasses / ties);
        shrub.set<float>(ShrubInstance::drawDistanceField, 80);
        shrub.setMatrix(StoredMatrix::from(placementAt(dice, anywhere())));
        for (std::size_t channel = 0; channel < 3; ++channel) {
            shrub.set<std::int32_t>(ShrubInstance::ambientField + 4 * channel, 40 + dice.below(24));
        }
    }
    const MobyLayout& layout = mobyLayout(Game::Rac1);
    std::vector<MobyInstance> mobys(mobyClasses > 0 ? 5 * mobyClasses : ties / 4);
    for (int uid = 0; MobyInstance & moby : mobys) {
        const Vector2 spot = anywhere();
        moby.set<std::int32_t>(layout.uid, uid++);
        moby.set<std::int32_t>(layout.classNumber, dice.below(mobyClasses > 0 ? mobyClasses : 40));
        moby.set<std::int32_t>(layout.drawDistance(), 64);
        for (std::size_t channel = 0; channel < 3; ++channel) {
            moby.set<std::int32_t>(layout.ambient() + 4 * channel, 64);
        }
        moby.set<std::int32_t>(layout.pvar(), -1);
        moby.set<std::int32_t>(layout.group(), -1);
        moby.set<float>(layout.scale, 1);
        moby.set<float>(layout.position, spot.x());
        moby.set<float>(layout.position + 4, spot.y());
        moby.set<float>(layout.position + 8, groundHeight(spot));
        moby.set<float>(layout.angles + 8, dice.between(-3, 3));
    }
    gameplay = writeSection(gameplay, Section::ShrubClassList, 0, writeClassList(classesInUse(shrubs)));
    gameplay = writeSection(gameplay, Section::Shrubs, 0, writeWordRecords(shrubs, shrubSize));
    return writeSection(gameplay, Section::Mobys, 0, writeWordRecords(mobys, layout.size));
}

Bytes hazySettings() {
    Bytes settings;
    for (const int channel : {176, 196, 222, 176, 196, 222}) {
        append<std::int32_t>(settings, channel);
    }
    for (const float number : {30.0F * 1024, 400.0F * 1024, 255.0F, 60.0F, 0.0F}) {
        append<float>(settings, number);
    }
    settings.resize(0x50);
    return settings;
}

std::vector<LightSet> sunAndSky() {
    std::vector<LightSet> sets;
    for (int set = 0; set < lightSetCount; ++set) {
        const float strength = 0.8F - 0.08F * static_cast<float>(set);
        sets.push_back({Light{strength * Vector3(1, 0.93F, 0.8F), 0, Vector3(-2, 3, -6) / 7},
                        Light{Vector3(0.15F, 0.18F, 0.25F), -0.3F, Vector3(6, -3, -2) / 7}});
    }
    return sets;
}

Bytes levelOf(const LevelContent& content) {
    const std::vector<TieInstance>& ties = content.ties;
    OcclusionMappings mappings;
    for (int fragment = 0; fragment < content.terrain.fragmentCount; ++fragment) {
        mappings.terrain.push_back({fragment % 1022, 128});
    }
    for (const TieInstance& tie : ties) {
        mappings.ties.push_back({tie.occlusionKey % 1022, tie.occlusionKey});
    }
    Bytes gameplay(gameplayHeaderSize);
    gameplay = writeSection(gameplay, Section::Settings, 0, hazySettings());
    gameplay = writeSection(gameplay, Section::Lights, 0, writeLightSets(sunAndSky()));
    gameplay = writeSection(gameplay, Section::TieClassList, 0, writeClassList(classesInUse(ties)));
    gameplay = writeSection(gameplay, Section::Ties, 0, writeTies(ties));
    gameplay = addShrubsAndMobys(gameplay, shrubClassCount(content.classes.size()),
                                 static_cast<int>(ties.size()), content.mobyClasses);
    gameplay = writeSection(gameplay, Section::OcclusionMappings, 0, writeOcclusionMappings(mappings));
    const SharedBytes stream = shareAsPart(compressWad(gameplay));
    return writeLevelFile(0, {shareAsPart(buildLevelData(content)), stream,
                              content.hasPalCopy ? stream : SharedBytes(),
                              shareAsPart(writeOcclusionMappings(mappings))});
}

} // namespace

Bytes syntheticLevel(int classes, int instances, int mobyClasses) {
    expect(classes > 0 && classes <= gameClassNumberEnd - firstClassNumber && instances >= 0 &&
               instances < gameOcclusionKeyEnd,
           "a level can hold that many");
    const float side = sideOfTies(instances) + 2 * margin;
    LevelContent content{.terrain = syntheticTerrain(side, terrainTextureCount(classes)),
                         .visibility = syntheticVisibilityGrid(side),
                         .sky = syntheticSky(),
                         .mobyClasses = mobyClasses};
    for (int place = 0; place < classes; ++place) {
        content.classes.push_back(syntheticClass(firstClassNumber + place));
    }
    content.ties = scatterTies(content.classes, instances);
    content.collision = syntheticCollision(content.classes, content.ties, [](float x, float y) {
        return groundHeight({x, y});
    });
    return levelOf(content);
}

Bytes smallestLevel(std::optional<CoreBlock> with) {
    TieClass tieClass = syntheticClass(firstClassNumber);
    TiePacket packet = tieClass.lods.back().front();
    packet.strips.resize(1);
    packet.corners.resize(packet.strips.front().count = 6);
    packet.vertices.resize(6);
    tieClass.lods.fill({packet});
    LevelContent content{.classes = {tieClass},
                         .ties = scatterTies({tieClass}, 1),
                         .terrain = syntheticTerrain(with == CoreBlock::Terrain ? 1 : 0, 1),
                         .visibility = with == CoreBlock::Visibility ? syntheticVisibilityGrid(4) : Bytes(),
                         .sky = with == CoreBlock::Sky ? syntheticSky() : Bytes(),
                         .largestTexture = 8,
                         .hasPalCopy = false};
    if (with == CoreBlock::Collision) {
        const Eigen::Affine3d place = content.ties.front().matrix.usableTransform().cast<double>();
        const Vector3 foot = place.translation().cast<float>();
        std::vector<CollisionFace> faces =
            groundFaces(Box(foot, foot + Vector3::Ones()), 2, [&](float, float) { return foot.z(); });
        for (const CollisionFace& face : coarseHull(tieClass, 3, 1, 0.05F, plainSurface)) {
            faces.push_back(roundedFace(transformedFace(face, place)));
        }
        content.collision = newCollisionBlock(faces);
    }
    return levelOf(content);
}

} // namespace trestle::ratchet
