#include "formats/titanfall/document/map_document.h"

namespace trestle::titanfall {

std::vector<Problem> MapDocument::problems(Progress& /*progress*/) const {
    return opened().problems;
}

Report MapDocument::save(const Path& target, const SaveOptions& /*options*/, Progress& progress) const {
    progress.report(0);
    writeMapFiles(opened().files, collision()->lumps, target, ExternalLumps::AsOpened);
    return {};
}

} // namespace trestle::titanfall
