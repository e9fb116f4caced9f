#include "core/base/orientation.h"
#include "core/base/text.h"
#include "formats/titanfall/document/map_document.h"
#include "formats/titanfall/format.h"
#include "tests/bench/benchmark.h"
#include "tests/formats/titanfall/synthetic/plain_search.h"
#include "tests/formats/titanfall/synthetic/synthetic_map.h"

#include <ctime>
#include <random>

namespace trestle::titanfall {
namespace {

using namespace trestle::bench;

Path largeMap(const Path& folder, int version) {
    Path path = folder / fmt::format("large_v{}.bsp", version);
    if (!fileExists(path)) {
        writeFile(path, syntheticMap(version, 3500, 900000));
    }
    return path;
}

Snapshot openLargeMap(const Path& folder) {
    return FormatList({&format()}, {}).open(largeMap(folder, 37));
}

void benchProbe(const Path& folder) {
    const Snapshot map = openLargeMap(folder);
    // From above and at a slant, as a camera looks at a level.
    std::mt19937 random(1);
    std::uniform_real_distribution<float> spread(-1, 1);
    std::vector<Ray> rays(1000);
    for (Ray& ray : rays) {
        ray = {Vector3{9000 * spread(random), 9000 * spread(random), 800},
               Vector3{spread(random), spread(random), -1}.normalized()};
    }
    const auto probeAll = [&] {
        for (const Ray& ray : rays) {
            expect(map->trace(ray).hit.has_value(), "each ray meets the ground");
        }
    };
    printFigure("the first probe, which sorts the headers", 1e3 * secondsOf([&] { map->trace(rays[0]); }, 1),
                "ms");
    const double plain =
        secondsOf([&] { searchPlainly(static_cast<const MapDocument&>(*map).state(), rays[0]); });
    printRatio("a probe, with its steps and overlay",
               1e6 * secondsOf(probeAll, 9) / static_cast<double>(rays.size()), "a plain search", 1e6 * plain,
               "us", 0.001);
}

void benchEdit(const Path& folder) {
    const Transform move{{handleOf(kind::tricoll, 1750)}, translationBy({10, 20, 30})};
    // Opened afresh for each run, so that the save finds nothing worked out already.
    const auto secondsToSave = [&](bool moves) {
        const std::unique_ptr<Document> map = openLargeMap(folder)->clone();
        removeFile(folder / "saved.bsp");
        const auto save = [&] {
            if (moves) {
                map->apply(move);
            }
            map->save(folder / "saved.bsp", {}, Progress::unwatched());
        };
        return secondsOf(save, 1);
    };
    double moved = secondsToSave(true);
    double unedited = secondsToSave(false);
    for (int run = 0; run < 6; ++run) {
        moved = std::min(moved, secondsToSave(true));
        unedited = std::min(unedited, secondsToSave(false));
    }
    printRatio("move a header and save", 1e3 * moved, "an unedited save", 1e3 * unedited, "ms", 2);

    const Snapshot map = openLargeMap(folder);
    Scene scene = sceneOf(*map);
    const auto dragStep = [&] {
        const std::unique_ptr<Document> next = map->clone();
        next->apply(move);
        next->updateScene(scene, map.get());
    };
    printFigure("a step of dragging a header, with its scene update", 1e3 * secondsOf(dragStep), "ms");
    printFigure(
        "save with everything rebuilt",
        secondsOf([&] { map->save(folder / "saved.bsp", {.rebuild = true}, Progress::unwatched()); }, 1),
        "s");
}

void benchCheck(const Path& folder) {
    double wall = std::numeric_limits<double>::infinity();
    double cores = 0;
    for (int run = 0; run < 5; ++run) {
        const Snapshot map = openLargeMap(folder);
        const std::clock_t start = std::clock();
        const double seconds =
            secondsOf([&] { expect(map->problems(Progress::unwatched()).empty(), "the map is sound"); }, 1);
        cores = std::max(cores, static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / seconds);
        wall = std::min(wall, seconds);
    }
    printFigure("open", 1e3 * secondsOf([&] { openLargeMap(folder); }), "ms");
    printFigure("open and build the scene", 1e3 * secondsOf([&] { sceneOf(*openLargeMap(folder)); }), "ms");
    printFigure("check", 1e3 * wall, "ms");
    printFigure("check keeps busy", cores, "cores");
}

void benchMemory(const Path& folder) {
    const auto measure = [&](const std::string& command, int version, std::vector<std::string> arguments) {
        const Path map = largeMap(folder, version);
        arguments.insert(arguments.begin(), {"trestle-cli", command, toText(map)});
        printRatio("peak memory of " + command, peakMemoryOf(arguments) / 1e6, "the map",
                   static_cast<double>(stampOf(map).size) / 1e6, "MB", 2.5);
    };
    measure("check", 37, {});
    measure("port", 29, {"-o", toText(folder / "ported.bsp")});
}

const bool mapBenchmarksRegistered =
    registerBenchmark("titanfall probe", benchProbe) && registerBenchmark("titanfall edit", benchEdit) &&
    registerBenchmark("titanfall check", benchCheck) && registerBenchmark("titanfall memory", benchMemory);

} // namespace

} // namespace trestle::titanfall
