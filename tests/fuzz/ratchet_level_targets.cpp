#include "formats/ratchet/codec/core_index.h"
#include "formats/ratchet/codec/gameplay.h"
#include "formats/ratchet/codec/level_data.h"
#include "formats/ratchet/codec/level_file.h"
#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/codec/wad.h"
#include "tests/fuzz/exercise.h"
#include "tests/fuzz/fuzz_target.h"

// A "plain level" is a level file whose core and gameplay are not compressed, so that they can be mutated.
namespace trestle::test {
namespace {

using namespace ratchet;

/// Only literals, which takes next to no time.
Bytes storedStream(ByteView data) {
    constexpr std::size_t shortest = 18;
    constexpr std::size_t longest = shortest + 255;
    Bytes stream = compressWad(data.size() < shortest ? data : ByteView(), {}, Threads::One);
    stream.reserve(data.size() + data.size() / 32 + sectorSize);
    while (data.size() >= shortest) {
        const std::size_t length = data.size() <= longest ? data.size() : longest - shortest;
        append(stream, Bytes{0, static_cast<std::uint8_t>(length - shortest)});
        append(stream, data.first(length));
        append(stream, Bytes{0x11, 0, 0});
        data = data.subspan(length);
    }
    store<std::uint32_t>(stream, 3, stream.size());
    return stream;
}

/// The level with each of its streams passed through `change`.
Bytes withStreams(ByteView level, Bytes (*change)(ByteView)) {
    const LevelFile file = readLevelFile(share({level.begin(), level.end()}));
    LevelParts parts = file.parts;
    for (const std::size_t part : {ntscPart, palPart}) {
        if (!parts[part].view.empty()) {
            parts[part] = shareAsPart(change(parts[part].view));
        }
    }
    succeeds([&] {
        const ByteReader data(file.parts[dataPart].view, "level data");
        const Bytes core = change(readDataBlock(data, DataBlock::CoreData, file.game).bytes());
        parts[dataPart] = shareAsPart(writeDataBlock(data.bytes(), DataBlock::CoreData, core, file.game));
    });
    return writeLevelFile(file, parts, file.chunks);
}

/// Where the pieces of a plain level lie in it.
struct PlainLayout {
    explicit PlainLayout(ByteView plain)
        : file(readLevelFile({nullptr, plain})), data(file.parts[dataPart].view, "level data"),
          index(readDataBlock(data, DataBlock::CoreIndex, file.game)),
          core(readDataBlock(data, DataBlock::CoreData, file.game)),
          blockStarts(readBlockStarts(index, file.game)) {}

    Region regionOf(ByteView piece) const {
        return {piece.empty() ? 0 : static_cast<std::size_t>(piece.data() - file.bytes.view.data()),
                piece.size()};
    }

    Region blockFrom(std::int64_t offset) const {
        const Range range = blockAt(blockStarts, offset, core.size());
        return regionOf(core.view(range.start, range.size, "block"));
    }

    Region block(CoreBlock which) const { return blockFrom(readBlockOffset(index, which).value_or(0)); }

    LevelFile file;
    ByteReader data;
    ByteReader index;
    ByteReader core;
    std::vector<std::int64_t> blockStarts;
};

Bytes plainLevelOf(const char* sample) {
    return withStreams(contentOf(samplePath(sample)), [](ByteView stream) {
        return decompressWad({stream, "stream"}, maxCoreBytes);
    });
}

const Bytes& plainSample() {
    static const Bytes plain = plainLevelOf("ratchet/rac1_level.wad");
    return plain;
}

/// The sample with less in it, which runs that much faster.
Bytes leanSample(int tieClasses, int terrainPieces, std::initializer_list<CoreBlock> without) {
    Bytes level = plainSample();
    const PlainLayout layout(plainSample());
    const std::size_t index = layout.regionOf(layout.index.bytes()).offset;
    store<std::int32_t>(level, index + static_cast<int>(CoreTable::TieClasses), tieClasses);
    store<std::int32_t>(level, layout.block(CoreBlock::Terrain).offset + 4, terrainPieces);
    for (const CoreBlock field : without) {
        store<std::int32_t>(level, index + static_cast<int>(field), 0);
    }
    writeRange(level, 0x10 + 8 * palPart, {});
    return level;
}

bool runLevel(ByteView input) {
    Bytes level(input.begin(), input.end());
    succeeds([&] { level = withStreams(input, storedStream); });
    const Scratch scratch;
    return exerciseFile(scratch, scratch.write("level.wad", level), input);
}

std::vector<Bytes> levelSeeds() {
    return {plainSample(),
            leanSample(1, 1, {CoreBlock::Collision}),
            leanSample(2, 0, {CoreBlock::Collision}),
            plainLevelOf("ratchet/rac2_level.wad"),
            plainLevelOf("ratchet/populated_rac1.wad"),
            plainLevelOf("ratchet/populated_rac3.wad")};
}

std::vector<Region> levelRegions(ByteView input) {
    const PlainLayout layout(input);
    const LevelFile& file = layout.file;
    std::vector<Region> regions{
        {0, 0x60},
        layout.regionOf(layout.data.view(0, levelDataHeaderSize(file.game), "header")),
        layout.regionOf(file.parts[occlusionPart].view),
        layout.regionOf(file.parts[palPart].view)};
    regions.insert(regions.end(), 10, layout.regionOf(layout.index.bytes()));
    for (const std::int64_t start : layout.blockStarts) {
        if (start > 0 && start < layout.core.size()) {
            regions.push_back(layout.blockFrom(start));
        }
    }
    regions.insert(regions.end(), 4, layout.block(CoreBlock::Sky));
    const ByteView gameplay = file.parts[ntscPart].view;
    regions.insert(regions.end(), 3, {layout.regionOf(gameplay).offset, gameplayHeaderSize});
    for (int section = 0; section <= static_cast<int>(Section::OcclusionMappings); ++section) {
        succeeds([&] {
            if (const auto found = readSection(gameplay, static_cast<Section>(section), file.game)) {
                regions.insert(regions.end(), 3, layout.regionOf(found->bytes()));
            }
        });
    }
    return regions;
}

Bytes sampleBlock(CoreBlock field) {
    const Region block = PlainLayout(plainSample()).block(field);
    const ByteView bytes = ByteView(plainSample()).subspan(block.offset, block.size);
    return {bytes.begin(), bytes.end()};
}

/// The input takes the place of a block of `level`.
bool runAsBlock(Bytes level, CoreBlock field, ByteView input) {
    const Region block = PlainLayout(plainSample()).block(field);
    std::fill_n(level.begin() + static_cast<std::ptrdiff_t>(block.offset), block.size, 0);
    storeBytes(level, block.offset, input.first(std::min(input.size(), block.size)));
    return runLevel(level);
}

bool runTerrain(ByteView input) {
    static const Bytes level = [] {
        Bytes bytes = leanSample(0, 0, {CoreBlock::Sky, CoreBlock::Collision});
        writeRange(bytes, 0x10 + 8 * ntscPart, {});
        return bytes;
    }();
    return runAsBlock(level, CoreBlock::Terrain, input);
}

std::vector<Bytes> terrainSeeds() {
    std::vector<Bytes> seeds(2, sampleBlock(CoreBlock::Terrain));
    store<std::int32_t>(seeds.back(), 4, 2);
    return seeds;
}

/// The header, and each piece's record and data.
std::vector<Region> terrainRegions(ByteView input) {
    const ByteReader block(input, "terrain");
    const std::size_t table = block.read<std::uint32_t>(0, "table");
    std::vector<Region> regions{{0, 16}};
    for (int piece = 0; piece < std::min(block.read<std::int32_t>(4, "count"), 8); ++piece) {
        const std::size_t record = table + 0x40 * piece;
        const std::size_t data = table + block.read<std::uint32_t>(record + 0x10, "data");
        regions.insert(regions.end(),
                       {{record, 0x40}, {record + 0x10, 0x30}, {data, 1024}, {data, 4096}, {data, 8192}});
    }
    return regions;
}

bool runCollision(ByteView input) {
    static const Bytes level = leanSample(2, 0, {CoreBlock::Sky});
    return runAsBlock(level, CoreBlock::Collision, input);
}

std::vector<Region> collisionRegions(ByteView input) {
    const ByteReader block(input, "collision");
    const std::size_t tree = block.read<std::uint32_t>(0, "tree");
    const std::size_t groups = block.read<std::uint32_t>(4, "hero groups");
    return {{0, 8},
            {tree, 512},
            {tree, 4096},
            {tree, 4096},
            {tree, input.size()},
            {tree + 4096, input.size()},
            {groups, input.size()}};
}

} // namespace

std::vector<FuzzTarget> ratchetLevelTargets() {
    return {{"level", runLevel, levelSeeds, levelRegions},
            {"terrain", runTerrain, terrainSeeds, terrainRegions},
            {"collision", runCollision, [] { return std::vector<Bytes>{sampleBlock(CoreBlock::Collision)}; },
             collisionRegions}};
}

} // namespace trestle::test
