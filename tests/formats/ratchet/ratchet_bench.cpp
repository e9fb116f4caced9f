#include "core/base/orientation.h"
#include "core/base/text.h"
#include "core/document/object_id.h"
#include "core/editing/resources.h"
#include "core/io/safe_save.h"
#include "core/sources/iso9660.h"
#include "formats/ratchet/codec/core_index.h"
#include "formats/ratchet/codec/disc_contents.h"
#include "formats/ratchet/codec/level_data.h"
#include "formats/ratchet/codec/level_file.h"
#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/codec/wad.h"
#include "formats/ratchet/format.h"
#include "tests/bench/bench_levels.h"
#include "tests/bench/benchmark.h"
#include "tests/formats/ratchet/synthetic/synthetic_level.h"

#include <zlib.h>

#include <random>

namespace trestle::ratchet {
namespace {

struct LevelSize {
    const char* name;
    int classes;
    int ties;
    int runs;

    double milliseconds(const std::function<void()>& work) const {
        return 1000 * bench::secondsOf(work, runs);
    }
    std::string middleTie() const { return fmt::format("tie/{}", ties / 2); }
};

constexpr std::array levelSizes{LevelSize{"retail size", 95, 2350, 15},
                                LevelSize{"ten times that", 950, 23500, 3}};

struct GrowingFigure {
    std::string what;
    double value = 0;
    std::string unit;
};

/// Measures at both sizes, and prints how the figures that `measure` returns have grown.
void atBothSizes(const std::function<std::vector<GrowingFigure>(const LevelSize&)>& measure) {
    std::vector<std::vector<GrowingFigure>> figures;
    for (const LevelSize& size : levelSizes) {
        fmt::print(" {}: {} classes, {} ties\n", size.name, size.classes, size.ties);
        figures.push_back(measure(size));
    }
    fmt::print(" growth\n");
    for (std::size_t i = 0; i < figures[0].size(); ++i) {
        const GrowingFigure& large = figures[1][i];
        bench::printRatio(large.what, large.value, levelSizes[0].name, figures[0][i].value, large.unit, 12);
    }
}

Path benchLevel(const Path& folder, const LevelSize& size) {
    return bench::madeOnce(folder / fmt::format("ratchet_{}_{}.wad", size.classes, size.ties),
                           [&] { return syntheticLevel(size.classes, size.ties); });
}

Snapshot openBenchLevel(const Path& path) {
    return FormatList({&format()}, {}).open(path);
}

LevelParts partsOfFile(const Path& path) {
    return readLevelFile(share(readFile(path, maxLevelBytes))).parts;
}

/// The core, and the two gameplay copies.
std::array<Bytes, 3> blocksOf(const Path& path) {
    const LevelParts parts = partsOfFile(path);
    return {decompressWad(readDataBlock({parts[dataPart].view, "data"}, DataBlock::CoreData), maxCoreBytes),
            decompressWad({parts[ntscPart].view, "gameplay"}, maxGameplayBytes),
            decompressWad({parts[palPart].view, "gameplay"}, maxGameplayBytes)};
}

Bytes deflated(const Bytes& data) {
    uLongf size = compressBound(data.size());
    Bytes stream(size);
    expect(compress2(stream.data(), &size, data.data(), data.size(), 6) == Z_OK, "zlib compresses");
    stream.resize(size);
    return stream;
}

void inflateAll(const Bytes& stream, uLongf size) {
    Bytes result(size);
    expect(uncompress(result.data(), &size, stream.data(), stream.size()) == Z_OK, "zlib inflates");
}

double megabytesOf(const Bytes& bytes) {
    return static_cast<double>(bytes.size()) / 1e6;
}

struct ToolCost {
    double milliseconds = 0;
    double megabytes = 0;
};

/// The least of several runs of trestle-cli, after each of which `undo` runs untimed.
ToolCost costOfTool(
    std::vector<std::string> arguments, int runs, const std::function<void()>& undo = [] {}) {
    arguments.insert(arguments.begin(), "trestle-cli");
    ToolCost cost{.milliseconds = std::numeric_limits<double>::infinity()};
    for (int run = 0; run < runs; ++run) {
        const double seconds =
            bench::secondsOf([&] { cost.megabytes = bench::peakMemoryOf(arguments) / 1e6; }, 1);
        cost.milliseconds = std::min(cost.milliseconds, 1000 * seconds);
        undo();
    }
    return cost;
}

std::vector<GrowingFigure> measureStreams(const Path& level, const LevelSize& size) {
    Bytes core = blocksOf(level)[0];
    const Bytes stream = compressWad(core);
    Bytes zlibStream;
    const double deflating = 1000 * bench::secondsOf([&] { zlibStream = deflated(core); }, size.runs / 3);
    const double unpacking = size.milliseconds([&] {
        decompressWad({stream, "core"}, maxCoreBytes, core.size());
    });
    const double packing = size.milliseconds([&] { compressWad(core, {}, Threads::One); });
    bench::printFigure("the core", megabytesOf(core), "MB");
    bench::printRatio("decompression", unpacking, "zlib inflate",
                      size.milliseconds([&] { inflateAll(zlibStream, core.size()); }), "ms", 1 / 3.0);
    bench::printRatio("compression on one thread", packing, "zlib level 6", deflating, "ms", 0.25);
    bench::printRatio("compressed size", megabytesOf(stream), "zlib level 6", megabytesOf(zlibStream), "MB",
                      1.27);
    bench::printRatio("compression on every core, as in a save",
                      size.milliseconds([&] { compressWad(core); }), "one thread", packing, "ms", 1);
    ++core[core.size() * 9 / 10];
    bench::printRatio("one thread, keeping the blocks before a change at 90%",
                      size.milliseconds([&] { compressWad(core, stream, Threads::One); }), "all of it",
                      packing, "ms", 1);
    return {{"decompression", unpacking, "ms"}, {"compression on one thread", packing, "ms"}};
}

std::vector<GrowingFigure> measureOpening(const Path& level, const LevelSize& size) {
    double inflating = 0;
    for (const Bytes& block : blocksOf(level)) {
        const Bytes stream = deflated(block);
        inflating += size.milliseconds([&] { inflateAll(stream, block.size()); });
    }
    const ToolCost start = costOfTool({"--version"}, levelSizes[0].runs);
    const ToolCost whole = costOfTool({"info", toText(level)}, size.runs);
    const ToolCost info{whole.milliseconds - start.milliseconds, whole.megabytes - start.megabytes};
    const double showing = size.milliseconds([&] { sceneOf(*openBenchLevel(level)); });
    bench::printRatio("info, less the program's start", info.milliseconds, "zlib inflate of its blocks",
                      inflating, "ms", 1);
    bench::printFigure("its peak memory, less the program's start", info.megabytes, "MB");
    bench::printFigure("open and build the scene", showing, "ms");
    return {{"info", info.milliseconds, "ms"},
            {"peak memory of info", info.megabytes, "MB"},
            {"open and build the scene", showing, "ms"}};
}

std::vector<GrowingFigure> measureSaving(const Path& level, const LevelSize& size) {
    const Path saved = withSuffix(level, ".saved");
    const std::unique_ptr<Document> moved = openBenchLevel(level)->clone();
    moved->apply(Transform{{moved->objects(0).at(size.ties / 2)}, translationBy({1, 0, 0})});
    const double saving = size.milliseconds([&] { moved->save(saved, {}, Progress::unwatched()); });
    const ToolCost start = costOfTool({"--version"}, 1);
    const double memory =
        costOfTool({"repack", toText(level), "--rebuild", "-o", toText(saved)}, 1).megabytes -
        start.megabytes;
    removeFile(saved);
    bench::printFigure("save a level file with one tie moved", saving, "ms");
    bench::printFigure("peak memory of repack --rebuild, less the program's start", memory, "MB");
    return {{"save", saving, "ms"}, {"peak memory of repack --rebuild", memory, "MB"}};
}

/// Noise with no holes, in which lie a volume descriptor, a table of contents and levels that are numbered
/// from 0.
void writeBenchDisc(const Path& image, std::int64_t sectors, const Path& folder,
                    std::span<const LevelSize> levels) {
    constexpr std::int64_t sectorsPerWrite = 1000;
    File disc(image, File::Mode::Create);
    Bytes noise(sectorsPerWrite * sectorSize);
    std::mt19937_64 engine;
    for (std::int64_t sector = 0; sector < sectors; sector += sectorsPerWrite) {
        for (std::size_t offset = 0; offset < noise.size(); offset += sector == 0 ? 8 : sectorSize) {
            store<std::uint64_t>(noise, offset, engine());
        }
        disc.write(sector * sectorSize, noise);
    }
    disc.write(iso9660::descriptorSector * sectorSize, asBytes("\001CD001"));
    iso9660::writeVolumeSectors(disc, sectors);
    Bytes contents(contentsSize);
    store<std::int32_t>(contents, 0, 1);
    store<std::int32_t>(contents, 4, contentsSize);
    for (std::int64_t slot = 0; const LevelSize& size : levels) {
        const std::int64_t headerSector = 2000 + 8 * slot;
        store<std::int32_t>(contents, 0x28C8 + 8 * slot, headerSector);
        Bytes header(sectorSize);
        store<std::int32_t>(header, 0, slot);
        store<std::int32_t>(header, 4, 0x2434);
        disc.write(headerSector * sectorSize, header);
        const LevelParts parts = partsOfFile(benchLevel(folder, size));
        const Extents extents = packedExtents(parts, ++slot * sectors / (std::ssize(levels) + 1));
        writeLevelExtents(disc, {.headerSector = headerSector}, extents);
        for (std::size_t part = 0; part < parts.size(); ++part) {
            disc.write(extents[part].start * sectorSize, parts[part].view);
        }
    }
    disc.write(contentsSector * sectorSize, contents);
    disc.flush();
}

/// The image does not grow with the level, since a DVD holds little more.
void measureDisc(const Path& folder) {
    constexpr std::int64_t sectors = 2'000'000;
    if (std::filesystem::space(folder).available < 3 * sectors * sectorSize) {
        fmt::print("  left out: {} needs room for three images of 4 GB\n", toText(folder));
        return;
    }
    const Path image = folder / "ratchet.iso";
    const Path copy = folder / "ratchet_copy.iso";
    writeBenchDisc(image, sectors, folder, levelSizes);
    const double copying =
        1000 * bench::secondsOf(
                   [&] {
                       bench::peakMemoryOf({"cp", "--reflink=never", toText(image), toText(copy)});
                   },
                   1);
    removeFile(copy);
    atBothSizes([&](const LevelSize& size) -> std::vector<GrowingFigure> {
        // Restored each time, so that every save is a first one and writes the backup.
        const ToolCost move =
            costOfTool({"move", toText(image), "--level", size.ties == levelSizes[0].ties ? "0" : "1",
                        size.middleTie(), "--by", "1,0,0", "-o", toText(image)},
                       3, [&] { format().restore(image); });
        bench::printRatio("start, open, move a tie and save into a 4 GB image", move.milliseconds, "cp",
                          copying, "ms", 0.1);
        return {{"move and save", move.milliseconds, "ms"}, {"its peak memory", move.megabytes, "MB"}};
    });
    removeFile(image);
}

void measureVerifying(const Path& folder) {
    const Path image = folder / "ratchet_eight.iso";
    writeBenchDisc(image, 80'000, folder, std::vector(8, levelSizes[0]));
    const std::clock_t clockBefore = std::clock();
    const double seconds = bench::secondsOf([&] { FormatList({&format()}, {}).verify(image); }, 1);
    const double busy = static_cast<double>(std::clock() - clockBefore) / CLOCKS_PER_SEC;
    bench::printRatio("verify a disc of 8 retail-size levels", 1000 * seconds, "its processor time",
                      1000 * busy, "ms", 0.6);
    const double start = costOfTool({"--version"}, 1).megabytes;
    bench::printRatio("its peak memory, less the program's start",
                      costOfTool({"verify", toText(image)}, 1).megabytes - start, "that of one level",
                      costOfTool({"verify", toText(image), "--level", "0"}, 1).megabytes - start, "MB", 2);
    removeFile(image);
}

/// A copy whose index lists no moby class, so that it is read as if Trestle knew none.
Path withMobyClassesUnlisted(const Path& level) {
    return bench::madeOnce(withSuffix(level, ".unlisted"), [&] {
        Bytes bytes = readFile(level, maxLevelBytes);
        const LevelFile file = readLevelFile(share(bytes));
        const ByteView index =
            readDataBlock({file.parts[dataPart].view, "data"}, DataBlock::CoreIndex).bytes();
        store<std::int32_t>(
            bytes, index.data() - file.bytes.view.data() + static_cast<int>(CoreTable::MobyClasses), 0);
        return bytes;
    });
}

void measureMobys(const Path& folder) {
    const Path path = bench::levelWithMobys(folder);
    const auto infoOn = [](const Path& level) {
        return [level] { bench::peakMemoryOf({"trestle-cli", "info", toText(level)}); };
    };
    for (const auto& [name, other] :
         {std::pair("the same file with its moby classes unlisted", withMobyClassesUnlisted(path)),
          {"the smaller file without them", benchLevel(folder, levelSizes[0])}}) {
        const auto [populated, bare] = bench::secondsInTurn(infoOn(path), infoOn(other), 15);
        bench::printRatio("info with 1,000 mobys of 200 classes", 1000 * populated, name, 1000 * bare, "ms",
                          1.25);
    }

    const Snapshot level = openBenchLevel(path);
    const std::vector<Handle> mobys = level->objects(findKind(*level, "moby"));
    const auto deleting = [&](std::size_t count) {
        return [&, count] { level->clone()->apply(Delete{{mobys.begin(), mobys.begin() + count}}); };
    };
    const auto [all, tenth] = bench::secondsInTurn(deleting(1000), deleting(100), 25);
    bench::printRatio("delete 1,000 mobys", 1000 * all, "100", 1000 * tenth, "ms", 12);

    const Path saved = withSuffix(path, ".saved");
    const auto editAndSave = [&](const Edit& edit) {
        const std::unique_ptr<Document> copy = level->clone();
        copy->apply(edit);
        copy->save(saved, {}, Progress::unwatched());
    };
    const Handle texture = findObject(*level, "texture/tie.40");
    Image picture = *level->picture(texture);
    std::ranges::generate(picture.pixels, [shade = 0]() mutable {
        ++shade;
        return Color{static_cast<std::uint8_t>(shade), static_cast<std::uint8_t>(shade / 64), 90};
    });
    const auto [repainting, moving] = bench::secondsInTurn(
        [&] { editAndSave(editToRepaint(*level, texture, picture)); },
        [&] {
            editAndSave(Transform{{findObject(*level, levelSizes[0].middleTie())}, translationBy({1, 0, 0})});
        },
        9);
    bench::printRatio("replace a texture and save", 1000 * repainting, "move a tie and save", 1000 * moving,
                      "ms", 1.5);
    removeFile(saved);
}

bool registerAtBothSizes(std::string name,
                         std::vector<GrowingFigure> (*measure)(const Path&, const LevelSize&)) {
    return bench::registerBenchmark(std::move(name), [measure](const Path& folder) {
        atBothSizes([&](const LevelSize& size) { return measure(benchLevel(folder, size), size); });
    });
}

const bool registeredRatchet = registerAtBothSizes("ratchet wad", measureStreams) &&
                               registerAtBothSizes("ratchet open", measureOpening) &&
                               registerAtBothSizes("ratchet save", measureSaving) &&
                               bench::registerBenchmark("ratchet mobys", measureMobys) &&
                               bench::registerBenchmark("ratchet verify", measureVerifying) &&
                               bench::registerBenchmark("ratchet disc", measureDisc);

} // namespace
} // namespace trestle::ratchet
