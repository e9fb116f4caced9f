#include "formats/titanfall/format.h"

#include "formats/titanfall/document/map_document.h"

namespace trestle::titanfall {
namespace {

class MapFormat : public Format {
public:
    bool recognises(const File& file) const override {
        return isTitanfallMap(file.read(0, std::min<std::uint64_t>(file.size(), 8), "header"));
    }

    std::unique_ptr<Document> open(const File& file, std::optional<int> /*level*/,
                                   Progress& progress) const override {
        progress.report(0);
        MapFiles files = readMapFiles(file);
        progress.report(0.8);
        return std::make_unique<MapDocument>(std::make_shared<const OpenedMap>(std::move(files)));
    }

    std::vector<Path> siblings(const Path& path) const override { return siblingsOfMap(locationOfMap(path)); }

    void requirePatchable(const Path& path) const override {
        if (!externalLumpsOf(locationOfMap(path)).empty()) {
            fail("this map has .bsp_lump files, which the game reads in place of the .bsp's own lumps, and a "
                 "patch holds only one file; share it as a Northstar mod (trestle-cli northstar-mod, or "
                 "File › Export as a Northstar mod)");
        }
    }
};

} // namespace

const Format& format() {
    static const MapFormat instance;
    return instance;
}

} // namespace trestle::titanfall
