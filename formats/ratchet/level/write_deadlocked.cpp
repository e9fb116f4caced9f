#include "formats/ratchet/level/write_deadlocked.h"

#include "formats/ratchet/codec/level_data.h"
#include "formats/ratchet/codec/missions.h"
#include "formats/ratchet/codec/wad.h"
#include "formats/ratchet/level/pvar_edits.h"
#include "formats/ratchet/level/write_gameplay.h"
#include "formats/ratchet/level/write_objects.h"

namespace trestle::ratchet {

void writeDeadlockedGameplay(const LevelState& state, const SaveOptions& options, WrittenLevel& written) {
    const OpenedLevel& level = state.opened();
    if (level.gameplay.empty()) {
        return;
    }
    const OpenedGameplay& copy = level.shownGameplay();
    Bytes art = writeGameplay(copy, state);
    Bytes apart = copy.apart;
    writeObjects(apart, art, copy, state);
    const auto put = [&](DataBlock block, std::int64_t field, const Bytes& content, const Bytes& opened) {
        if (content == opened && !options.rebuild) {
            return;
        }
        const ByteView old =
            readDataBlock({level.parts[dataPart].view, partNames[dataPart]}, block, level.game).bytes();
        const Bytes stream = opensWithWad(old) ? compressVerified(content, old, opened, options) : content;
        written.parts[dataPart] =
            shareAsPart(writeDataBlock(written.parts[dataPart].view, block, stream, level.game));
        if (const ByteView second = rangeOfLevelFile(level.file, field); !second.empty()) {
            written.otherRanges[field] = !opensWithWad(second) ? content
                                         : opensWithWad(old)   ? stream
                                                               : compressWad(content);
        }
    };
    put(DataBlock::Art, deadlockedArtField, art, copy.bytes);
    put(DataBlock::Gameplay, deadlockedGameplayField, apart, copy.apart);
    if (!state.mobys().keepsPlaces()) {
        written.otherRanges.merge(renumberedMissions(
            level.file, [&](std::int32_t index) { return savedIndexOfMoby(state, index); }));
    }
}

} // namespace trestle::ratchet
