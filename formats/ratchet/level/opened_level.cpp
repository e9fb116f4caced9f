#include "formats/ratchet/level/opened_level.h"

#include "core/base/parallel.h"
#include "formats/ratchet/level/open_gameplay.h"
#include "formats/ratchet/scenery/scenery.h"

namespace trestle::ratchet {

const OpenedGameplay& OpenedLevel::shownGameplay() const {
    static const OpenedGameplay none;
    return gameplay.empty() ? none : gameplay.front();
}

const Scenery& OpenedLevel::scenery() const {
    return *lazyScenery.get([this] { return std::make_shared<const Scenery>(decodeScenery(*this)); });
}

OpenedLevel openLevel(const LevelFile& file, Progress& progress) {
    OpenedLevel level{.game = file.game, .number = file.number, .parts = file.parts, .chunks = file.chunks};
    progress.report(0.2);
    parallelFor(2, [&](std::size_t job) {
        if (job == 0) {
            level.core = openCore(file.parts[dataPart], file.game);
        } else {
            openGameplay(level);
        }
    });
    progress.report(0.9);
    if (!level.core.bytes && level.gameplay.empty()) {
        fail("neither the core nor a gameplay copy is readable, so this is no Ratchet & Clank level, or a "
             "ruined one. {}",
             level.core.problems.front().message);
    }
    return level;
}

OpenedLevel openLooseClass(Bytes blob) {
    const auto asset = std::make_shared<ClassAsset>();
    const TieClass& decoded = asset->decoded.emplace(readTieClass({blob, "tie class"}));
    asset->entry.number = decoded.number;
    asset->normals = slotNormalsOf(decoded);
    return {.core = {.bytes = std::make_shared<const Bytes>(std::move(blob)),
                     .classes = {{decoded.number, asset}},
                     .classOrder = {decoded.number}},
            .looseClass = true};
}

} // namespace trestle::ratchet
