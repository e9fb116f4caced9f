#include "core/base/orientation.h"
#include "core/base/text.h"
#include "core/document/object_id.h"
#include "core/editing/diff.h"
#include "formats/all_formats.h"
#include "formats/exchange/bps.h"
#include "formats/exchange/model_export.h"
#include "tests/bench/benchmark.h"
#include "tests/formats/ratchet/synthetic/synthetic_level.h"
#include "tests/formats/titanfall/synthetic/synthetic_map.h"

namespace trestle::exchange {
namespace {

using namespace bench;

/// No two of its meshes are alike, so an export can share nothing. Each triangle is seen and is collision.
Path mapToExport(const Path& folder, int triangles) {
    return madeOnce(folder / fmt::format("export_{}.bsp", triangles),
                    [&] { return titanfall::syntheticMap(37, triangles / 500, triangles / 2); });
}

void benchExport(const Path& folder) {
    for (const std::string extension : {".glb", ".obj", ".dae"}) {
        const Path target = folder / ("exported" + extension);
        const auto measure = [&](int triangles) {
            const Path map = mapToExport(folder, triangles);
            const Snapshot level = allFormats().open(map);
            return std::pair(secondsOf([&] { exportModel(*level, {target}, Progress::unwatched()); }, 3),
                             peakMemoryOf({"trestle-cli", "export", toText(map), "-o", toText(target)}) /
                                 1e6);
        };
        const auto small = measure(50'000);
        const auto large = measure(500'000);
        printRatio("500,000 triangles as " + extension, large.first, "50,000", small.first, "s", 12);
        printRatio("its peak memory", large.second, "50,000", small.second, "MB", 12);
    }
}

void benchShare(const Path& folder) {
    const Path original = madeOnce(folder / "shared.wad", [] { return ratchet::syntheticLevel(); });
    const Path modified = folder / "shared_moved.wad";
    const Snapshot level = allFormats().open(original);
    const Edit move = Transform{{findObject(*level, "tie/1000")}, translationBy({1, 2, 3})};
    applyEdits(level, {&move, 1}).snapshot->save(modified, {}, Progress::unwatched());
    PatchResult patch;
    const double seconds = secondsOf([&] {
        patch = createPatch(allFormats(), original, modified, folder / "moved.bps", Progress::unwatched());
    });
    printRatio("a patch for one moved tie", static_cast<double>(patch.patchSize) / 1e3, "the level",
               static_cast<double>(patch.modifiedSize) / 1e3, "kB", 0.01);
    printFigure("creating it", 1e3 * seconds, "ms");
    const Snapshot moved = allFormats().open(modified);
    printFigure("diff of the two levels", 1e3 * secondsOf([&] { differencesBetween(*level, *moved); }), "ms");
}

const bool exchangeBenchmarksRegistered =
    registerBenchmark("exchange export", benchExport) && registerBenchmark("exchange share", benchShare);

} // namespace

} // namespace trestle::exchange
