#include "formats/titanfall/assets/asset_library.h"
#include "tests/bench/benchmark.h"
#include "tests/formats/titanfall/synthetic/synthetic_assets.h"

namespace trestle::titanfall {
namespace {

void benchAssets(const Path& folder) {
    constexpr int side = 1024;
    std::vector<Bytes> mips;
    for (int mip = 1; mip <= side; mip *= 2) {
        mips.emplace_back(std::max(mip, 4) * std::max(mip, 4) / 2, 0x5A);
    }
    const Bytes texture = test::vtfFile(13, side, side, mips);
    const std::vector places{folder / "assets"};
    AssetNeeds needs;
    for (int number = 0; number < 200; ++number) {
        const std::string name = fmt::format("world/{}", number);
        test::writeAssets(places.front(), test::materialFiles({name}, texture));
        needs.materials.push_back({name, {}});
    }
    std::optional<AssetLibrary> library;
    const double first = bench::secondsOf(
        [&] { library.emplace(folder / "map.bsp").load(needs, places, Progress::unwatched()); }, 3);
    AssetLibrary& loaded = library.value();
    const double again = bench::secondsOf([&] {
        loaded.load(needs, places, Progress::unwatched());
        expect(loaded.problems(needs).empty(), "all materials are found");
    });
    const double kept = 4.0 * static_cast<double>(loaded.material("world/0").texture->pixels.size());
    bench::printRatio("asking for 200 materials again, as after an edit", 1e3 * again, "reading them",
                      1e3 * first, "ms", 0.02);
    bench::printRatio("their textures in memory", 200 * kept / 1e6, "at full size", 200 * 4e-6 * side * side,
                      "MB", 0.33);
}

const bool assetBenchmarksRegistered = bench::registerBenchmark("titanfall assets", benchAssets);

} // namespace
} // namespace trestle::titanfall
