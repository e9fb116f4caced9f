#include "formats/titanfall/codec/container.h"
#include "tests/fuzz/exercise.h"
#include "tests/fuzz/fuzz_target.h"

namespace trestle::test {
namespace {

bool runMap(ByteView input) {
    const Scratch scratch;
    return exerciseFile(scratch, scratch.write("map.bsp", input), input);
}

std::vector<Bytes> mapSeeds() {
    return {contentOf(samplePath("titanfall/hollow_v37.bsp")),
            contentOf(samplePath("titanfall/fault_v29_bevels.bsp")),
            contentOf(samplePath("titanfall/fault_not_in_grid.bsp"))};
}

std::vector<Region> mapRegions(ByteView input) {
    std::vector<Region> regions;
    const titanfall::Directory directory = titanfall::readDirectory(input);
    for (std::size_t index = 0; index < directory.lumps.size(); ++index) {
        // Most later lumps are only carried along.
        if (const titanfall::LumpEntry& entry = directory.lumps[index];
            entry.length > 0 && index <= titanfall::lump::realTimeLights) {
            regions.insert(regions.end(), 4, {entry.offset, entry.length});
            regions.push_back({16 + 16 * index, 8});
        }
    }
    regions.push_back({0, titanfall::directorySize});
    return regions;
}

} // namespace

std::vector<FuzzTarget> titanfallTargets() {
    return {{"rbsp", runMap, mapSeeds, mapRegions}};
}

} // namespace trestle::test
