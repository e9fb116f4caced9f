#include "core/base/orientation.h"
#include "core/base/text.h"
#include "formats/titanfall/document/map_document.h"
#include "formats/titanfall/format.h"
#include "tests/bench/benchmark.h"
#include "tests/formats/titanfall/synthetic/plain_search.h"
#include "tests/formats/titanfall/synthetic/synthetic_map.h"
#include "tests/formats/titanfall/synthetic/untidy_meshes.h"

#include <QTemporaryDir>

#include <random>

namespace trestle::titanfall {
namespace {

using namespace trestle::bench;

Path generatedMap(const Path& path, int version, int headers, int triangles) {
    return madeOnce(path, [&] { return syntheticMap(version, headers, triangles); });
}

Path largeMap(const Path& folder, int version) {
    return generatedMap(folder / fmt::format("large_v{}.bsp", version), version, 3500, 900000);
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
    // Opened again for each run, so that the save finds nothing worked out already.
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

void benchOpen(const Path& folder) {
    largeMap(folder, 37);
    printFigure("open", 1e3 * secondsOf([&] { openLargeMap(folder); }), "ms");
    printFigure("open and build the scene", 1e3 * secondsOf([&] { sceneOf(*openLargeMap(folder)); }), "ms");
}

struct ProgramCost {
    double milliseconds = std::numeric_limits<double>::infinity();
    double megabytes = 0;
};

/// The best of several runs of each program, taken in turn so that other work disturbs them alike. `output`
/// is removed after each.
std::vector<ProgramCost> costsOf(const std::vector<std::vector<std::string>>& commands, int runs,
                                 const Path& output) {
    std::vector<ProgramCost> costs(commands.size());
    for (int run = 0; run < runs; ++run) {
        for (std::size_t place = 0; place < commands.size(); ++place) {
            ProgramCost& cost = costs[place];
            const auto runOnce = [&] { cost.megabytes = peakMemoryOf(commands[place]) / 1e6; };
            cost.milliseconds = std::min(cost.milliseconds, 1e3 * secondsOf(runOnce, 1));
            removeFile(output);
        }
    }
    return costs;
}

void printGrowth(const ProgramCost& large, const ProgramCost& small, const std::string& smallName,
                 double times) {
    printRatio(fmt::format("  at {:g} times the triangles", times), large.milliseconds, smallName,
               small.milliseconds, "ms", 1.2 * times);
    printRatio("  its peak memory", large.megabytes, smallName, small.megabytes, "MB", 1.2 * times);
}

/// `vast` has `times` the triangles of `retail`.
void benchCommand(const std::string& name, const Path& retail, const Path& vast, double times,
                  double target) {
    const QTemporaryDir inMemory("/dev/shm/trestle-bench");
    if (!inMemory.isValid()) {
        fail("the benchmark needs a folder in /dev/shm");
    }
    const Path output = toPath(inMemory.filePath("ported.bsp").toStdString());
    const auto costsOn = [&](const Path& map, int runs) {
        std::vector<std::string> command{"trestle-cli", name, toText(map)};
        if (name == "port") {
            command.insert(command.end(), {"-o", toText(output)});
        }
        return costsOf({command, {"sha256sum", toText(map)}, {"cp", toText(map), toText(output)}}, runs,
                       output);
    };
    const std::vector<ProgramCost> small = costsOn(retail, 9);
    printRatio(name + " of 900,000 triangles", small[0].milliseconds, "sha256sum", small[1].milliseconds,
               "ms", target);
    printFigure("  cp of the map into memory", small[2].milliseconds, "ms");
    printRatio("  its peak memory", small[0].megabytes, "the map",
               static_cast<double>(stampOf(retail).size) / 1e6, "MB", 2.5);
    const std::vector<ProgramCost> large = costsOn(vast, 3);
    printGrowth(large[0], small[0], "retail size", times);
    printRatio("  its time again", large[0].milliseconds, "sha256sum", large[1].milliseconds, "ms", target);
    removeFile(vast);
}

void benchCheck(const Path& folder) {
    benchCommand("check", largeMap(folder, 37), generatedMap(folder / "vast_v37.bsp", 37, 10240, 9000000), 10,
                 1);
}

void benchHoles(const Path& folder) {
    const std::string map = toText(largeMap(folder, 37));
    const std::vector<ProgramCost> costs = costsOf(
        {{"trestle-cli", "check", map, "--holes"}, {"trestle-cli", "check", map}}, 5, folder / "unused");
    printRatio("check --holes of 900,000 triangles", costs[0].milliseconds, "check", costs[1].milliseconds,
               "ms", 10);
    printFigure("  its peak memory", costs[0].megabytes, "MB");
}

void benchPort(const Path& folder) {
    // Version 29 ends at 8,192 headers of about 1,000 triangles.
    benchCommand("port", largeMap(folder, 29), generatedMap(folder / "vast_v29.bsp", 29, 8100, 8100000), 9,
                 0.5);
}

Bytes asBinaryStl(const Mesh& mesh) {
    Bytes bytes(80);
    append<std::uint32_t>(bytes, mesh.triangleCount());
    for (std::size_t face = 0; face < mesh.triangleCount(); ++face) {
        appendVector(bytes, Vector3::Zero());
        for (const Vector3& corner : mesh.triangle(face)) {
            appendVector(bytes, corner);
        }
        append<std::uint16_t>(bytes, 0);
    }
    return bytes;
}

void benchCollisionImport(const Path& folder) {
    const Path path = generatedMap(folder / "small_v37.bsp", 37, 1, 8);
    const Path output = folder / "imported.bsp";
    const Snapshot map = FormatList({&format()}, {}).open(path);
    std::vector<double> alone;
    std::vector<std::vector<std::string>> commands;
    for (const int triangles : {50000, 500000}) {
        const ImportRequest request{finishModel({"ground", {Lod{{untidyGround(triangles)}}}})};
        alone.push_back(1e3 * secondsOf([&] { map->prepareImport(request, Progress::unwatched()); }));
        const Path model = folder / fmt::format("ground_{}.stl", triangles);
        writeFile(model, asBinaryStl(request.model->lods.front().meshes.front()));
        commands.push_back(
            {"trestle-cli", "import", toText(path), toText(model), "--native-axes", "-o", toText(output)});
    }
    printRatio("500,000 untidy triangles become collision", alone[1], "50,000", alone[0], "ms", 12);
    const std::vector<ProgramCost> costs = costsOf(commands, 3, output);
    printFigure("import of 50,000 from a file, and the save", costs[0].milliseconds, "ms");
    printGrowth(costs[1], costs[0], "50,000", 10);
}

const bool mapBenchmarksRegistered =
    registerBenchmark("titanfall probe", benchProbe) && registerBenchmark("titanfall edit", benchEdit) &&
    registerBenchmark("titanfall open", benchOpen) && registerBenchmark("titanfall check", benchCheck) &&
    registerBenchmark("titanfall holes", benchHoles) && registerBenchmark("titanfall port", benchPort) &&
    registerBenchmark("titanfall import", benchCollisionImport);

} // namespace

} // namespace trestle::titanfall
