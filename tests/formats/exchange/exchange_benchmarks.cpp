#include "core/base/orientation.h"
#include "core/base/text.h"
#include "core/document/object_id.h"
#include "core/editing/command.h"
#include "core/editing/diff.h"
#include "formats/all_formats.h"
#include "formats/exchange/bps.h"
#include "formats/exchange/csv.h"
#include "formats/exchange/model_export.h"
#include "formats/exchange/table_import.h"
#include "tests/bench/bench_levels.h"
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

/// Copies of one tie's row, as a spreadsheet makes them: only the id and the position differ.
Bytes copiedRows(const Document& level, int rows) {
    const Handle tie = findObject(level, "tie/0");
    const auto cell = [&](const char* name) {
        return kindOf(level, tie).property(name).get(level, tie).as<std::int64_t>();
    };
    std::string text = "id,class,position.x,position.y,position.z,occlusion_index,uid\n";
    for (int row = 0; row < rows; ++row) {
        text += fmt::format(",{},{},{},60,{},{}\n", cell("class"), 50 + 12 * (row % 75), 50 + 12 * (row / 75),
                            cell("occlusion_index"), cell("uid"));
    }
    return {text.begin(), text.end()};
}

void benchTable(const Path& folder) {
    // Few ties of its own, whose cost for each row would hide the growth.
    const Snapshot level = allFormats().open(ratchetLevel(folder, 100));
    const auto importing = [&](int rows) {
        const Path table =
            madeOnce(folder / fmt::format("copies_{}.csv", rows), [&] { return copiedRows(*level, rows); });
        return [&level, table] {
            applyEdits(level, readTableFor(*level, table, BakedCollision::Follows).edits);
        };
    };
    const auto [small, large] = secondsInTurn(importing(500), importing(5000), 5);
    printRatio("import 5,000 rows that keep a copied uid", large, "500", small, "s", 12);
}

void benchFaceList(const Path& folder) {
    std::array<double, 2> faces{};
    const auto listing = [&](int ties, double& count) {
        return [path = ratchetLevel(folder, ties), &count] {
            const Snapshot level = allFormats().open(path);
            const std::uint32_t kind = findKind(*level, "face");
            const std::vector<Handle> all = allOfKind(*level, kind);
            objectsAsCsv(*level, kind, all);
            count = static_cast<double>(all.size());
        };
    };
    const auto [small, large] =
        secondsInTurn(listing(retailTies / 10, faces[0]), listing(retailTies, faces[1]), 3);
    printRatio(fmt::format("open and list {} faces", faces[1]), large, fmt::format("{}", faces[0]), small,
               "s", 1.2 * faces[1] / faces[0]);
}

const bool exchangeBenchmarksRegistered = registerBenchmark("exchange export", benchExport) &&
                                          registerBenchmark("exchange share", benchShare) &&
                                          registerBenchmark("exchange table import", benchTable) &&
                                          registerBenchmark("exchange table of faces", benchFaceList);

} // namespace

} // namespace trestle::exchange
