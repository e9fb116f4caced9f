#include "formats/ratchet/level/write_level.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "formats/ratchet/codec/level_data.h"
#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/codec/wad.h"
#include "formats/ratchet/collision/collision_save.h"
#include "formats/ratchet/level/write_gameplay.h"

namespace trestle::ratchet {
namespace {

/// With `rebuild`, nothing of the old stream but its header is kept.
Bytes compressAgain(ByteView data, ByteView oldStream, ByteView oldData, const SaveOptions& options) {
    return options.rebuild ? compressWad(data, oldStream.first(wadHeaderSize))
                           : recompressWad(data, oldStream, oldData);
}

void requireReadsBack(ByteView stream, ByteView data) {
    if (!sameBytes(decompressWad({stream, "new stream"}, data.size(), data.size()), data)) {
        fail("a newly compressed stream does not read back as it should");
    }
}

Bytes compressVerified(ByteView data, ByteView oldStream, ByteView oldData, const SaveOptions& options) {
    Bytes stream = compressAgain(data, oldStream, oldData, options);
    requireReadsBack(stream, data);
    return stream;
}

ByteView storedGsRam(const OpenedCore& core) {
    try {
        return core.gsRam().bytes();
    } catch (const Error&) {
        // Its textures are problems already, and the rest of the core can still be edited.
        return {};
    }
}

Bytes levelDataWith(const OpenedCore& opened, CoreEditor& edited, ByteView stream) {
    const ByteReader old(opened.levelData.view, partNames[dataPart]);
    writeCoreSizes(edited.index, {static_cast<std::uint32_t>(stream.size()),
                                  static_cast<std::uint32_t>(edited.core.size())});
    Bytes data = writeDataBlock(old.bytes(), DataBlock::CoreData, stream, opened.game);
    const auto replace = [&](DataBlock block, ByteView content) {
        const ByteView present = readDataBlock({data, partNames[dataPart]}, block, opened.game).bytes();
        if (present.size() == content.size()) {
            storeBytes(data, present.data() - data.data(), content);
        } else {
            data = writeDataBlock(data, block, content, opened.game);
        }
    };
    replace(DataBlock::CoreIndex, edited.index);
    if (!sameBytes(edited.gsRam, storedGsRam(opened))) {
        replace(DataBlock::GsRam, edited.gsRam);
    }
    return data;
}

SharedBytes writeLevelData(const OpenedCore& opened, CoreEditor& edited, const SaveOptions& options) {
    const ByteReader old(opened.levelData.view, partNames[dataPart]);
    const Bytes stream = compressAgain(
        edited.core, readDataBlock(old, DataBlock::CoreData, opened.game).bytes(), *opened.bytes, options);
    SharedBytes data;
    parallelFor(2, [&](std::size_t job) {
        if (job == 0) {
            requireReadsBack(stream, edited.core);
        } else {
            data = shareAsPart(levelDataWith(opened, edited, stream));
        }
    });
    return data;
}

/// The game loads chunk 0 over the core's collision whenever it comes back from another chunk.
void followCoreCollision(const OpenedLevel& level, const CoreEditor& edited, WrittenLevel& written) {
    const std::optional<ByteReader> oldStream = readChunkStream(level.chunks[0].view, ChunkStream::Collision);
    const std::optional<ByteReader> before =
        oldStream ? level.core.block(CoreBlock::Collision, "collision") : std::nullopt;
    if (!oldStream || !before) {
        return;
    }
    const Range block = edited.block(CoreBlock::Collision);
    const ByteView after = ByteView(edited.core).subspan(block.start, block.size);
    if (!sameBytes(before->bytes(), after)) {
        written.chunks[0] = shareAsPart(withChunkCollision(
            level.chunks[0].view,
            compressVerified(after, oldStream->bytes(), decompressWad(*oldStream, maxCoreBytes), {})));
    }
}

std::vector<std::string> warningsOfSave(const LevelState& state, bool gameplayChanged,
                                        std::size_t coreGrowth) {
    const OpenedLevel& level = state.opened();
    std::vector<std::string> growth;
    const auto grownBy = [&](std::size_t now, std::size_t before, const char* noun) {
        if (now > before) {
            growth.push_back(counted(now - before, noun));
        }
    };
    grownBy(state.ties().count(), state.ties().openedCount(), "tie");
    grownBy(state.shrubs().count(), state.shrubs().openedCount(), "shrub");
    // Nearly every move adds a few cells of collision, and a warning at each would go unread.
    grownBy(coreGrowth >= 0x2000 || state.classes().isEdited() ? coreGrowth : 0, 0, "byte");
    std::vector<std::string> warnings;
    if (!growth.empty()) {
        warnings.push_back(
            fmt::format("The level has grown by {}. How much memory the console has to spare is not known.",
                        fmt::join(growth, " and ")));
    }
    if (gameplayChanged && level.gameplay.size() == 1 &&
        (level.game == Game::Rac1 || !level.parts[palPart].view.empty())) {
        warnings.push_back(fmt::format("Only the {} took the edits; the problem list says why.",
                                       partNames[level.gameplay[0].part]));
    }
    if (gameplayChanged && !(level.chunks[1].view.empty() && level.chunks[2].view.empty())) {
        warnings.emplace_back(
            "This level loads further collision in chunks 1 and 2, which does not follow the ties.");
    }
    return warnings;
}

/// Sets the level data, the chunks and the side file. Returns by how much the core has grown.
std::size_t writeCoreParts(const LevelState& state, const SaveOptions& options, WrittenLevel& written) {
    const OpenedLevel& level = state.opened();
    WrittenCollision collision = writeEditedCollision(state.collision(), state.ties(), options.rebuild);
    written.ownershipFile = std::move(collision.sideFile);
    if (!level.core.bytes || !(options.rebuild || isCoreEdited(state) || collision.block)) {
        return 0;
    }
    CoreEditor edited = editedCore(state);
    if (collision.block) {
        edited.replaceBlock(edited.block(CoreBlock::Collision), *collision.block);
    }
    if (options.rebuild || edited.core != *level.core.bytes ||
        !sameBytes(edited.index, level.core.index().bytes())) {
        followCoreCollision(level, edited, written);
        written.parts[dataPart] = writeLevelData(level.core, edited, options);
    }
    return edited.core.size() - level.core.bytes->size();
}

} // namespace

bool isCoreEdited(const LevelState& state) {
    return state.classes().isEdited();
}

CoreEditor editedCore(const LevelState& state) {
    const OpenedLevel& level = state.opened();
    CoreEditor editor(*level.core.bytes, level.looseClass ? ByteView() : level.core.index().bytes(),
                      storedGsRam(level.core), level.game);
    state.classes().writeInto(editor);
    return editor;
}

WrittenLevel writeLevel(const LevelState& state, const SaveOptions& options, Progress& progress) {
    const OpenedLevel& level = state.opened();
    WrittenLevel written{level.parts, level.chunks};
    if (level.game == Game::Rac4) {
        if (options.rebuild) {
            fail("Deadlocked's levels are read-only, and cannot be rebuilt");
        }
        return written;
    }
    progress.report(0);
    std::size_t coreGrowth = 0;
    std::atomic<bool> gameplayChanged = false;
    parallelFor(1 + level.gameplay.size(), [&](std::size_t job) {
        if (job == 0) {
            coreGrowth = writeCoreParts(state, options, written);
            return;
        }
        const OpenedGameplay& copy = level.gameplay[job - 1];
        const Bytes bytes = writeGameplay(copy, state);
        const bool changed = bytes != copy.bytes;
        if (changed || options.rebuild) {
            written.parts[copy.part] =
                shareAsPart(compressVerified(bytes, level.parts[copy.part].view, copy.bytes, options));
        }
        if (changed) {
            gameplayChanged = true;
        }
    });
    if (level.rangeMappings) {
        written.parts[occlusionPart] =
            shareAsPart(writeOcclusionRange(level.parts[occlusionPart].view, *level.rangeMappings, state));
    }
    if (spanOf(packedExtents(written.parts, 1)).size * sectorSize > maxLevelBytes) {
        fail("the level would be larger than the limit of {} bytes", maxLevelBytes);
    }
    progress.report(0);
    written.warnings = warningsOfSave(state, gameplayChanged, coreGrowth);
    return written;
}

} // namespace trestle::ratchet
