#include "formats/ratchet/level/write_level.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "formats/ratchet/codec/level_data.h"
#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/codec/wad.h"
#include "formats/ratchet/level/write_gameplay.h"

namespace trestle::ratchet {
namespace {

Bytes compressVerified(ByteView data, ByteView oldStream) {
    Bytes stream = compressWad(data, oldStream);
    if (!sameBytes(decompressWad({stream, "new stream"}, data.size(), data.size()), data)) {
        fail("a newly compressed stream does not read back as it should");
    }
    return stream;
}

Bytes writeLevelData(const LevelState& state) {
    const ByteReader old(state.opened().parts[dataPart].view, partNames[dataPart]);
    const Bytes core = writeCore(state);
    const Bytes stream = compressVerified(core, readDataBlock(old, DataBlock::CoreData).bytes());
    const ByteView oldIndex = readDataBlock(old, DataBlock::CoreIndex).bytes();
    Bytes index(oldIndex.begin(), oldIndex.end());
    writeCoreSizes(index,
                   {static_cast<std::uint32_t>(stream.size()), static_cast<std::uint32_t>(core.size())});
    return writeDataBlock(writeDataBlock(old.bytes(), DataBlock::CoreIndex, index), DataBlock::CoreData,
                          stream);
}

std::vector<std::string> warningsOfSave(const LevelState& state, bool tiesChanged) {
    const OpenedLevel& level = state.opened();
    std::vector<std::string> warnings;
    if (const std::size_t before = level.shownGameplay().ties.size(); state.ties().count() > before) {
        warnings.push_back(
            fmt::format("The level has grown by {}. How much memory the console has to spare is not known.",
                        counted(state.ties().count() - before, "tie")));
    }
    if (tiesChanged && level.gameplay.size() == 1) {
        warnings.push_back(fmt::format("Only the {} took the edits; the problem list says why.",
                                       partNames[level.gameplay[0].part]));
    }
    return warnings;
}

} // namespace

Bytes writeCore(const LevelState& state) {
    Bytes core = *state.opened().core.bytes;
    for (const auto& [number, distances] : state.editedDistances()) {
        writeClassDistances(std::span(core).subspan(state.findClass(number)->entry.coreOffset), distances);
    }
    return core;
}

WrittenLevel writeLevel(const LevelState& state, const SaveOptions& options, Progress& progress) {
    const OpenedLevel& level = state.opened();
    LevelParts parts = level.parts;
    progress.report(0);
    if (level.core.bytes && (options.rebuild || !state.editedDistances().empty())) {
        parts[dataPart] = shareAsPart(writeLevelData(state));
    }
    progress.report(0);
    std::atomic<bool> tiesChanged = false;
    parallelFor(level.gameplay.size(), [&](std::size_t number) {
        const OpenedGameplay& copy = level.gameplay[number];
        const Bytes bytes = writeGameplay(copy, state.ties());
        const bool changed = bytes != copy.bytes;
        if (changed || options.rebuild) {
            parts[copy.part] = shareAsPart(compressVerified(bytes, level.parts[copy.part].view));
        }
        if (changed) {
            tiesChanged = true;
        }
    });
    if (level.rangeMappings) {
        parts[occlusionPart] = shareAsPart(writeOcclusionRange(
            level.parts[occlusionPart].view, *level.rangeMappings, level.shownGameplay().ties, state.ties()));
    }
    if (spanOf(packedExtents(parts, 1)).size * sectorSize > maxLevelBytes) {
        fail("the level would be larger than the limit of {} bytes", maxLevelBytes);
    }
    progress.report(0);
    return {parts, warningsOfSave(state, tiesChanged)};
}

} // namespace trestle::ratchet
