#include "formats/ratchet/codec/core_index.h"
#include "formats/ratchet/codec/gameplay.h"
#include "formats/ratchet/codec/level_data.h"
#include "formats/ratchet/codec/level_file.h"
#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/codec/wad.h"
#include "tests/formats/ratchet/synthetic/synthetic_level.h"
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

Bytes plainLevelOf(ByteView level) {
    return withStreams(level, [](ByteView stream) {
        return decompressWad({stream, "stream"}, maxCoreBytes);
    });
}

/// The smallest level's core, because a sample's own would take all the time.
Bytes withGameplayOf(const char* sample) {
    const Bytes plain = plainLevelOf(contentOf(samplePath(sample)));
    const Bytes smallest = plainLevelOf(smallestLevel());
    const LevelFile file = PlainLayout(plain).file;
    Bytes data(levelDataHeaderSize(file.game));
    for (std::size_t field = 0; field < data.size(); field += 8) {
        writeRange(data, field, {-1, 0});
    }
    for (const DataBlock block : {DataBlock::CoreIndex, DataBlock::GsRam, DataBlock::CoreData}) {
        const ByteView content = readDataBlock(PlainLayout(smallest).data, block).bytes();
        padTo(data, 0x40);
        writeRange(data, dataBlockField(block, file.game), {std::ssize(data), std::ssize(content)});
        append(data, content);
    }
    LevelParts parts = file.parts;
    parts[dataPart] = shareAsPart(data);
    return file.game == Game::Rac1 ? writeLevelFile(0, parts) : writeLevelFile(file, parts, {});
}

bool runLevel(ByteView input) {
    Bytes level(input.begin(), input.end());
    succeeds([&] { level = withStreams(input, storedStream); });
    const Scratch scratch;
    return exerciseFile(scratch, scratch.write("level.wad", level), input);
}

std::vector<Bytes> levelSeeds() {
    std::vector<Bytes> seeds{plainLevelOf(smallestLevel())};
    for (const CoreBlock block :
         {CoreBlock::Terrain, CoreBlock::Visibility, CoreBlock::Sky, CoreBlock::Collision}) {
        seeds.push_back(plainLevelOf(smallestLevel(block)));
    }
    return seeds;
}

std::vector<Bytes> gameplaySeeds() {
    return {withGameplayOf("ratchet/populated_rac1.wad"), withGameplayOf("ratchet/populated_rac3.wad")};
}

/// The header and each section, of each copy.
std::vector<Region> gameplayRegions(ByteView input) {
    const PlainLayout layout(input);
    std::vector<Region> regions;
    for (const std::size_t part : {ntscPart, palPart}) {
        const ByteView gameplay = layout.file.parts[part].view;
        regions.push_back({layout.regionOf(gameplay).offset, gameplayHeaderSize});
        for (int section = 0; section <= static_cast<int>(Section::PvarData); ++section) {
            succeeds([&] {
                if (const auto found =
                        readSection(gameplay, static_cast<Section>(section), layout.file.game)) {
                    regions.push_back(layout.regionOf(found->bytes()));
                }
            });
        }
    }
    return regions;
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

    std::ranges::copy(gameplayRegions(input), std::back_inserter(regions));
    return regions;
}

Bytes blockOf(const Bytes& plain, CoreBlock field) {
    const Region block = PlainLayout(plain).block(field);
    const ByteView bytes = ByteView(plain).subspan(block.offset, block.size);
    return {bytes.begin(), bytes.end()};
}

/// The input takes the place of the block of the smallest level that has one.
template <CoreBlock Field>
bool runAsBlock(ByteView input) {
    static const Bytes plain = plainLevelOf(smallestLevel(Field));
    static const Region block = PlainLayout(plain).block(Field);
    Bytes level = plain;
    std::fill_n(level.begin() + static_cast<std::ptrdiff_t>(block.offset), block.size, 0);
    storeBytes(level, block.offset, input.first(std::min(input.size(), block.size)));
    return runLevel(level);
}

template <CoreBlock Field>
std::vector<Bytes> blockSeeds() {
    return {blockOf(plainLevelOf(smallestLevel(Field)), Field)};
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

} // namespace

std::vector<FuzzTarget> ratchetLevelTargets() {
    using enum CoreBlock;
    return {{"level", runLevel, levelSeeds, levelRegions},
            {"gameplay", runLevel, gameplaySeeds, gameplayRegions},
            {"terrain", runAsBlock<Terrain>, blockSeeds<Terrain>, terrainRegions},
            {"collision", runAsBlock<Collision>, blockSeeds<Collision>, evenRegions}};
}

} // namespace trestle::test
