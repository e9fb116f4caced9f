#include "core/base/orientation.h"
#include "core/io/safe_save.h"
#include "formats/ratchet/codec/level_data.h"
#include "formats/ratchet/codec/level_file.h"
#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/codec/wad.h"
#include "formats/ratchet/format.h"
#include "tests/bench/benchmark.h"
#include "tests/formats/ratchet/synthetic/synthetic_level.h"

#include <zlib.h>

namespace trestle::ratchet {
namespace {

double millisecondsOf(const std::function<void()>& work) {
    return 1000 * bench::secondsOf(work, 9);
}

Path benchLevel(const Path& folder, int instances) {
    return bench::madeOnce(folder / fmt::format("ratchet_{}.wad", instances),
                           [&] { return syntheticLevel(95, instances); });
}

Snapshot openBenchLevel(const Path& path) {
    return FormatList({&format()}, {}).open(path);
}

/// The core, and the two gameplay copies.
std::array<Bytes, 3> blocksOf(const Path& path) {
    const LevelFile file = readLevelFile(share(readFile(path, maxLevelBytes)));
    return {
        decompressWad(readDataBlock({file.parts[dataPart].view, "data"}, DataBlock::CoreData), maxCoreBytes),
        decompressWad({file.parts[ntscPart].view, "gameplay"}, maxGameplayBytes),
        decompressWad({file.parts[palPart].view, "gameplay"}, maxGameplayBytes)};
}

Bytes deflated(const Bytes& data) {
    uLongf size = compressBound(data.size());
    Bytes stream(size);
    expect(compress2(stream.data(), &size, data.data(), data.size(), 6) == Z_OK, "zlib compresses");
    stream.resize(size);
    return stream;
}

double inflateMilliseconds(const Bytes& data) {
    const Bytes stream = deflated(data);
    return millisecondsOf([&] {
        uLongf size = data.size();
        Bytes result(size);
        expect(uncompress(result.data(), &size, stream.data(), stream.size()) == Z_OK, "zlib inflates");
    });
}

void measureWad(const Path& folder) {
    const Bytes core = blocksOf(benchLevel(folder, 2350))[0];
    const Bytes stream = compressWad(core);
    const auto megabytes = [](const Bytes& bytes) { return static_cast<double>(bytes.size()) / 1e6; };
    bench::printFigure("the core", megabytes(core), "MB");
    bench::printRatio("decompression", millisecondsOf([&] {
                          decompressWad({stream, "core"}, maxCoreBytes, core.size());
                      }),
                      "zlib inflate", inflateMilliseconds(core), "ms", 1 / 3.0);
    bench::printRatio("compression on one thread",
                      millisecondsOf([&] { compressWad(core, {}, Threads::One); }), "zlib level 6",
                      millisecondsOf([&] { deflated(core); }), "ms", 0.25);
    bench::printRatio("compressed size", megabytes(stream), "zlib level 6", megabytes(deflated(core)), "MB",
                      1.27);
}

void measureOpening(const Path& folder) {
    const Path path = benchLevel(folder, 2350);
    double inflating = 0;
    for (const Bytes& block : blocksOf(path)) {
        inflating += inflateMilliseconds(block);
    }
    bench::printRatio("open and summarise 95 classes, 2,350 ties",
                      millisecondsOf([&] { openBenchLevel(path)->summary(); }), "zlib inflate of its blocks",
                      inflating, "ms", 1);
    bench::printFigure("open and build the scene", millisecondsOf([&] { sceneOf(*openBenchLevel(path)); }),
                       "ms");
}

void measureSaving(const Path& folder) {
    const std::unique_ptr<Document> level = openBenchLevel(benchLevel(folder, 2350))->clone();
    level->apply(Transform{{level->objects(0).front()}, translationBy({1, 0, 0})});
    bench::printFigure(
        "save a level file with one tie moved",
        millisecondsOf([&] { level->save(folder / "ratchet_saved.wad", {}, Progress::unwatched()); }), "ms");
}

const bool registeredRatchet = bench::registerBenchmark("ratchet wad", measureWad) &&
                               bench::registerBenchmark("ratchet open", measureOpening) &&
                               bench::registerBenchmark("ratchet save", measureSaving);

} // namespace
} // namespace trestle::ratchet
