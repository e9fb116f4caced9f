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
};

} // namespace

const Format& format() {
    static const MapFormat instance;
    return instance;
}

} // namespace trestle::titanfall
