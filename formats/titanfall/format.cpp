#include "formats/titanfall/format.h"

#include "core/base/text.h"
#include "core/document/source_format.h"
#include "formats/titanfall/archive/vpk_source.h"
#include "formats/titanfall/convert/entity_mod.h"
#include "formats/titanfall/document/map_document.h"

namespace trestle::titanfall {
namespace {

class MapFormat : public SourceFormat {
public:
    bool accepts(const Source& source, const Path& name) const override {
        if (source.isOnDisk() && isOfEntityMod(name)) {
            return true;
        }
        const File file = source.open(name);
        return isTitanfallMap(file.read(0, std::min<std::uint64_t>(file.size(), 8), "header"));
    }

    std::unique_ptr<Document> openFrom(const Source& source, const Path& name, std::optional<int> /*level*/,
                                       Progress& progress) const override {
        progress.report(0);
        MapFiles files =
            source.isOnDisk() && isOfEntityMod(name) ? readEntityMod(name) : readMapFiles(source, name);
        if (!source.isOnDisk()) {
            files.written = std::make_shared<WrittenFiles>();
        }
        progress.report(0.8);
        return std::make_unique<MapDocument>(std::make_shared<const OpenedMap>(std::move(files)));
    }

    std::vector<Path> siblings(const Path& path) const override { return siblingsOfMap(locationOfMap(path)); }

    std::shared_ptr<const Source> archive(const File& file) const override {
        return isVpkDirectory(file) ? std::make_shared<const VpkSource>(file.path()) : nullptr;
    }

    std::vector<Path> archivesIn(const Path& folder) const override { return vpkDirectoriesIn(folder); }

    std::vector<Path> levelsIn(const Source& archive) const override {
        // The copies under depot/ are not what the game loads.
        std::vector<Path> maps = archive.list("maps");
        std::erase_if(maps, [](const Path& name) { return extensionOf(name) != ".bsp"; });
        return maps;
    }

    void requirePatchable(const Path& path) const override {
        if (!externalLumpsOf(locationOfMap(path)).empty()) {
            fail("this map has .bsp_lump files, which the game reads in place of the .bsp's own lumps, and a "
                 "patch holds only one file; share it as a Northstar mod (trestle-cli northstar-mod, or "
                 "File › Export as a Northstar Mod)");
        }
    }
};

} // namespace

const Format& format() {
    static const MapFormat instance;
    return instance;
}

} // namespace trestle::titanfall
