#include "core/base/orientation.h"
#include "core/io/safe_save.h"
#include "formats/ratchet/codec/wad.h"
#include "formats/ratchet/collision/collision_save.h"
#include "formats/ratchet/document/level_document.h"
#include "formats/ratchet/format.h"
#include "tests/bench/benchmark.h"
#include "tests/formats/ratchet/synthetic/synthetic_level.h"

namespace trestle::ratchet {
namespace {

Snapshot openRetailSizeLevel(const Path& folder) {
    return FormatList({&format()}, {}).open(bench::madeOnce(folder / "ratchet_2350.wad", [] {
        return syntheticLevel(95, 2350);
    }));
}

void measureOwnership(const Path& folder) {
    const Snapshot level = openRetailSizeLevel(folder);
    const CollisionSource& source = stateOf(*level).collision().source();
    const OpenedCollision opened(source);
    bench::printFigure("faces", static_cast<double>(opened.mesh().faces.size()) / 1000, "thousand");
    const double decoding = 1000 * bench::secondsOf([&] { OpenedCollision{source}; }, 9);
    // Each tie starts from nothing, as the first one that the user selects does.
    std::vector<double> times;
    for (std::size_t tie = 0; tie < source.ties.size(); tie += 47) {
        times.push_back(1000 * bench::secondsOf([&] {
                            Ownership(opened.baseline(), opened.firstTies(), source.classes).facesOf(tie);
                        }));
    }
    std::ranges::sort(times);
    bench::printRatio("find one tie's faces, the median of 50", times[times.size() / 2],
                      "decoding the collision", decoding, "ms", 0.1);
    bench::printFigure("the slowest of them", times.back(), "ms");
}

void measureCollisionSave(const Path& folder) {
    const std::unique_ptr<Document> level = openRetailSizeLevel(folder)->clone();
    level->apply(Transform{{level->objects(0).front()}, translationBy({5, 3, 0})});
    const OpenedLevel& opened = stateOf(*level).opened();
    const auto [saving, compressing] =
        bench::secondsInTurn([&] { level->save(folder / "ratchet_moved.wad", {}, Progress::unwatched()); },
                             [&] {
                                 compressWad(*opened.core.bytes);
                                 for (const OpenedGameplay& copy : opened.gameplay) {
                                     compressWad(copy.bytes);
                                 }
                             },
                             15);
    bench::printRatio("save after one move", 1000 * saving, "compressing the core and the gameplay",
                      1000 * compressing, "ms", 1.5);
    bench::printFigure("of which encoding the collision and its side file",
                       1000 * bench::secondsOf([&] {
                           writeEditedCollision(stateOf(*level).collision(), stateOf(*level).ties(), false);
                       }),
                       "ms");
}

void measureSideFile(const Path& folder) {
    const std::unique_ptr<Document> level = openRetailSizeLevel(folder)->clone();
    level->apply(Transform{level->objects(0), translationBy({0.37, 0.21, 0.4})});
    const Path path = folder / "ratchet_all_moved.wad";
    level->save(path, {}, Progress::unwatched());
    bench::printRatio("the side file after moving every tie",
                      static_cast<double>(stampOf(ownershipPath(path, {})).size) / 1e6, "the level",
                      static_cast<double>(stampOf(path).size) / 1e6, "MB", 0.5);
}

const bool registeredCollision = bench::registerBenchmark("ratchet collision side file", measureSideFile) &&
                                 bench::registerBenchmark("ratchet collision ownership", measureOwnership) &&
                                 bench::registerBenchmark("ratchet collision save", measureCollisionSave);

} // namespace
} // namespace trestle::ratchet
