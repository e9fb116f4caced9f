#include "formats/ratchet/level/opened_level.h"

#include "core/base/parallel.h"
#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/codec/moby_class.h"
#include "formats/ratchet/level/open_gameplay.h"

namespace trestle::ratchet {
namespace {

/// Each tie of a sequel is drawn with a table of its own.
void requireRoomForColors(const OpenedLevel& level) {
    std::size_t count = 0;
    for (const TieInstance& tie : level.shownGameplay().ties) {
        const auto found = level.core.classes.find(tie.classNumber);
        if (found != level.core.classes.end()) {
            const std::optional<TieClass>& decoded = found->second->decoded;
            count += decoded ? decoded->blends.size() : 0;
        }
    }
    if (count > maxLevelBlends) {
        fail("the ties have {} vertex colours in all, and the limit is {}", count, maxLevelBlends);
    }
}

} // namespace

const OpenedGameplay& OpenedLevel::shownGameplay() const {
    static const OpenedGameplay none;
    return gameplay.empty() ? none : gameplay.front();
}

OpenedLevel openLevel(const LevelFile& file, Progress& progress) {
    OpenedLevel level{
        .game = file.game, .number = file.number, .parts = file.parts, .chunks = file.chunks, .file = file};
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
        fail("neither the core nor a gameplay copy is readable, so this is not a Ratchet & Clank level, or "
             "it is badly damaged. {}",
             level.core.problems.front().message);
    }
    requireRoomForColors(level);
    return level;
}

OpenedLevel openLooseClass(Bytes blob) {
    const auto asset = std::make_shared<ClassAsset>();
    const Game game = gameOfTieClass(blob).value_or(Game::Rac1);
    const TieClass& decoded = asset->decoded.emplace(readTieClass({blob, "tie class"}, game));
    asset->entry.number = decoded.number;
    asset->normals = slotNormalsOf(decoded);
    return {.game = game,
            .core = {.game = game,
                     .bytes = std::make_shared<const Bytes>(std::move(blob)),
                     .classes = {{decoded.number, asset}},
                     .classOrder = {decoded.number}},
            .looseClass = true};
}

OpenedLevel openLooseMobyClass(Bytes blob) {
    // Only to refuse a damaged one.
    readMobyClass({blob, "moby class"});
    return {
        .core = {.bytes = std::make_shared<const Bytes>(std::move(blob)), .mobyEntries = {{0, ClassEntry()}}},
        .looseClass = true};
}

} // namespace trestle::ratchet
