// Written against release 0.1, and never changed to suit a later one. Its build includes all of 0.1's
// headers.
#include "core/base/orientation.h"
#include "core/document/object_id.h"
#include "core/editing/command.h"
#include "core/editing/query.h"
#include "core/io/original_files.h"
#include "core/io/safe_save.h"
#include "formats/all_formats.h"
#include "formats/exchange/bps.h"
#include "formats/ratchet/codec/level_file.h"
#include "formats/titanfall/codec/grid.h"
#include "formats/titanfall/codec/map_files.h"
#include "formats/titanfall/convert/northstar_mod.h"
#include "formats/titanfall/derive/refile.h"

namespace {

using namespace trestle;

void require(bool holds, const char* what) {
    if (!holds) {
        fail("expected that {}", what);
    }
}

/// A game of the client's own, with only what a format had to have.
class OwnFormat : public Format {
public:
    bool recognises(const File& file) const override { return file.holds(0, asBytes("OWN")); }
    std::unique_ptr<Document> open(const File& /*file*/, std::optional<int> /*level*/,
                                   Progress& /*progress*/) const override {
        fail("own format");
    }
};

void editAndRestore(const Path& sample, const Path& copy) {
    allFormats().open(sample)->save(copy, {false}, Progress::unwatched());
    const Snapshot level = allFormats().open(copy);
    const auto kind = std::ranges::find_if(level->kinds(), &Kind::transformable) - level->kinds().begin();
    const std::vector<Edit> edits{
        Transform{{Query("").matches(*level, kind).at(0)}, translationBy({0, 0, 1})}};
    applyEdits(level, edits).snapshot->save(copy, {}, Progress::unwatched());
    require(hasOriginalFiles(copy), "a save keeps the original");
    exchange::createPatch(allFormats(), copy, copy, withSuffix(copy, ".bps"), Progress::unwatched());
    allFormats().restore(copy);
    require(readFile(copy, 1 << 24) == readFile(sample, 1 << 24), "a restore gives the original");
    require(!sceneOf(*level).nodes.empty(), "the level has a scene");
}

void useCodecs(const Path& data, const Path& folder) {
    const Bytes level = readFile(data / "ratchet/rac1_level.wad", 1 << 24);
    const ratchet::LevelFile file = ratchet::readLevelFile(ratchet::share(level));
    require(ratchet::writeLevelFile(file, file.parts, file.chunks) == level, "a level is written as read");

    const titanfall::MapFiles map = titanfall::readMapFiles(File(data / "titanfall/valley_v37.bsp"));
    const titanfall::Grid grid = titanfall::readGrid(map.lumps());
    const std::uint16_t& index = grid.geoSets.front().primitive.index;
    const titanfall::CarryShape keep = [](const titanfall::Primitive& shape) { return shape.index; };
    require(keep(grid.geoSets.front().primitive) == index, "a shape keeps its index");
    require(titanfall::writeNorthstarMod(map, map.lumps(), folder / "mod").name == "mod", "a mod is written");
}

void useOwnFormat(const Path& path) {
    saveFiles({{path, {asBytes("OWN")}}}, KeepOriginal::No);
    const OwnFormat format;
    require(FormatList({&format}, {"own"}).recognises(path), "a format of one's own is found");
}

} // namespace

int main(int argc, char** argv) {
    try {
        require(argc == 3, "the arguments are the folder of samples and one to write to");
        for (const Path sample : {"ratchet/rac1_level.wad", "titanfall/valley_v37.bsp", "totem/LVL_1.DGC"}) {
            editAndRestore(argv[1] / sample, argv[2] / sample.filename());
        }
        useCodecs(argv[1], argv[2]);
        useOwnFormat(Path(argv[2]) / "level.own");
    } catch (const Error& error) {
        fmt::print(stderr, "client: {}\n", error.what());
        return 1;
    }
}
