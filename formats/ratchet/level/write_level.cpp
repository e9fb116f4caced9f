#include "formats/ratchet/level/write_level.h"

#include "core/base/detail/work_scope.h"
#include "core/base/parallel.h"
#include "formats/ratchet/codec/level_data.h"
#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/codec/wad.h"
#include "formats/ratchet/collision/collision_save.h"
#include "formats/ratchet/level/classes_write.h"
#include "formats/ratchet/level/damage.h"
#include "formats/ratchet/level/memory_use.h"
#include "formats/ratchet/level/moby_edits.h"
#include "formats/ratchet/level/texture_storage_edits.h"
#include "formats/ratchet/level/texture_write.h"
#include "formats/ratchet/level/tie_occlusion.h"
#include "formats/ratchet/level/write_deadlocked.h"
#include "formats/ratchet/level/write_gameplay.h"
#include "formats/ratchet/tables/handles.h"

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
        const Range gsRam = readRange(old, dataBlockField(DataBlock::GsRam, opened.game), "GS RAM");
        for (std::int64_t field = 0; field < levelDataHeaderSize(opened.game); field += 8) {
            const Range other = readRange(old, field, "block");
            if (field != dataBlockField(DataBlock::GsRam, opened.game) && other.start > 0 && other.size > 0 &&
                other.overlaps(gsRam)) {
                old.failAt(field, "the GS RAM overlaps this block, which a change of textures would damage");
            }
        }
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

/// Leaves a chunk that has no collision as it is.
SharedBytes chunkWithCollision(const SharedBytes& chunk, ByteView block, const SaveOptions& options) {
    const std::optional<ByteReader> oldStream = readChunkStream(chunk.view, ChunkStream::Collision);
    if (!oldStream) {
        return chunk;
    }
    return shareAsPart(
        withChunkCollision(chunk.view, compressVerified(block, oldStream->bytes(),
                                                        decompressWad(*oldStream, maxCoreBytes), options)));
}

bool changesCore(const LevelState& state, const WrittenCollision& collision) {
    return isCoreEdited(state) || collision.block || !collision.chunkBlocks.empty();
}

CoreEditor coreWithCollision(const LevelState& state, const WrittenCollision& collision) {
    CoreEditor edited = editedCore(state);
    if (collision.block) {
        edited.replaceBlock(edited.block(CoreBlock::Collision), *collision.block);
    }
    // The game loads each chunk over the core's block, which must have room for the largest.
    for (const auto& [chunk, content] : collision.chunkBlocks) {
        if (const Range block = edited.block(CoreBlock::Collision); std::ssize(content) > block.size) {
            edited.insert(block.end(), Bytes(content.size() - block.size));
        }
    }
    return edited;
}

bool deservesGrowthWarning(const LevelState& state, const ResidentSize& size) {
    // Nearly every move adds a few cells of collision, and a warning at each would go unread.
    constexpr std::int64_t noticedCoreGrowth = 0x2000;
    const ResidentSize opened = openedSizeOf(state.opened());
    const Budget budget = memoryBudgetOf(state.opened(), size);
    const bool grows = size.ties > opened.ties || size.shrubs > opened.shrubs || size.mobys > opened.mobys ||
                       size.coreBytes - opened.coreBytes >= (isCoreEdited(state) ? 1 : noticedCoreGrowth);
    return budget.used > (grows ? 0 : budget.limit);
}

/// The first of each rule stands for the rest.
void addObjectWarnings(const LevelState& state, std::vector<std::string>& warnings) {
    const std::vector<Problem> problems = warningsOfObjectEdits(state);
    std::set<std::string> told;
    for (const Problem& problem : problems) {
        if (told.insert(problem.rule).second) {
            const auto others = std::ranges::count(problems, problem.rule, &Problem::rule) - 1;
            const bool isMoby = problem.object.kind == mobyKind;
            warnings.push_back(fmt::format(
                "{}: {}{}.",
                isMoby ? fmt::format("moby/{}", state.mobys().numberOf(problem.object.key)) : "An object",
                problem.message, others > 0 ? fmt::format(" (and {} more)", others) : ""));
        }
    }
}

std::vector<std::string> warningsOfSave(const LevelState& state, bool gameplayChanged,
                                        const ResidentSize& size) {
    const OpenedLevel& level = state.opened();
    std::vector<std::string> warnings;
    if (deservesGrowthWarning(state, size)) {
        warnings.push_back(describeGrowth(level, size));
    }
    if (gameplayChanged && level.gameplay.size() == 1 &&
        (level.game == Game::Rac1 || !level.parts[palPart].view.empty())) {
        warnings.push_back(fmt::format("The edits were applied only to the {}; the problem list says why.",
                                       partNames[level.gameplay[0].part]));
    }
    if (std::string visible = describeAlwaysVisible(state); !visible.empty()) {
        warnings.push_back(std::move(visible));
    }
    addObjectWarnings(state, warnings);
    return warnings;
}

std::optional<Bytes> sideFileOfSave(const LevelState& state, const WrittenCollision& collision,
                                    const ResidentSize& size) {
    const OriginalSize& original = originalSizeOf(state.opened());
    // An unedited save neither makes a side file nor adds to one.
    const bool records = original.source == OriginalSize::Source::SideFile || state.collision().isTouched() ||
                         size != openedSizeOf(state.opened());
    return writeSideFileFor(collision, state.collision(), state.ties(),
                            records ? std::optional(original.size) : std::nullopt,
                            records && size != original.size);
}

/// Sets the level data and the chunks. Returns the size of the core.
std::size_t writeCoreParts(const LevelState& state, const WrittenCollision& collision,
                           const SaveOptions& options, WrittenLevel& written) {
    const OpenedLevel& level = state.opened();
    if (!level.core.bytes || !(options.rebuild || changesCore(state, collision))) {
        return openedSizeOf(level).coreBytes;
    }
    CoreEditor edited = coreWithCollision(state, collision);
    // The game loads chunk 0 over the core's collision whenever it comes back from another chunk.
    if (collision.block) {
        written.chunks[0] = chunkWithCollision(level.chunks[0], *collision.block, options);
    }
    for (const auto& [chunk, block] : collision.chunkBlocks) {
        written.chunks[chunk] = chunkWithCollision(level.chunks[chunk], block, options);
    }
    if (options.rebuild || edited.core != *level.core.bytes ||
        !sameBytes(edited.index, level.core.index().bytes()) ||
        !sameBytes(edited.gsRam, storedGsRam(level.core))) {
        written.parts[dataPart] = writeLevelData(level.core, edited, options);
    }
    return edited.core.size();
}

} // namespace

Bytes compressVerified(ByteView data, ByteView oldStream, ByteView oldData, const SaveOptions& options) {
    Bytes stream = compressAgain(data, oldStream, oldData, options);
    requireReadsBack(stream, data);
    return stream;
}

bool isCoreEdited(const LevelState& state) {
    return state.classes().isEdited() || !state.shrubClasses().edited().empty() ||
           !state.textures().all().empty();
}

CoreEditor editedCore(const LevelState& state) {
    const OpenedLevel& level = state.opened();
    CoreEditor editor(*level.core.bytes, level.looseClass ? ByteView() : level.core.index().bytes(),
                      storedGsRam(level.core), level.game);
    if (level.looseClass || !isCoreEdited(state)) {
        state.classes().writeInto(editor);
        return editor;
    }
    writeStashedTextures(editor, state);
    withoutFurtherUploads(editor, [&] {
        state.classes().writeInto(editor);
        writeShrubClasses(editor, state.shrubClasses());
        writeTextureEdits(editor, state);
    });
    return editor;
}

ResidentSize editedSizeOf(const LevelState& state) {
    std::size_t coreBytes = openedSizeOf(state.opened()).coreBytes;
    // Whatever stops the collision or the core from being written is a problem of its own.
    std::vector<Problem> ignored;
    WrittenCollision collision;
    attempt(ignored, "", "",
            [&] { collision = writeCollisionBlocks(state.collision(), state.ties(), false); });
    cancellationPoint();
    if (state.opened().core.bytes && changesCore(state, collision)) {
        attempt(ignored, "", "", [&] { coreBytes = coreWithCollision(state, collision).core.size(); });
    }
    return sizeWithCore(state, coreBytes);
}

WrittenLevel writeLevel(const LevelState& state, const SaveOptions& options, Progress& progress) {
    const OpenedLevel& level = state.opened();
    WrittenLevel written{level.parts, level.chunks};
    progress.report(0);
    ResidentSize size;
    std::atomic<bool> gameplayChanged = false;
    parallelFor(1 + (level.game == Game::Rac4 ? 0 : level.gameplay.size()), [&](std::size_t job) {
        if (job == 0) {
            const WrittenCollision collision =
                writeCollisionBlocks(state.collision(), state.ties(), options.rebuild);
            size = sizeWithCore(state, writeCoreParts(state, collision, options, written));
            written.ownershipFile = sideFileOfSave(state, collision, size);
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
    if (level.game == Game::Rac4) {
        writeDeadlockedGameplay(state, options, written);
    }
    if (level.rangeMappings) {
        written.parts[occlusionPart] =
            shareAsPart(writeOcclusionRange(level.parts[occlusionPart].view, *level.rangeMappings, state));
    }
    if (spanOf(packedExtents(written.parts, 1)).size * sectorSize > maxLevelBytes) {
        fail("the level would be larger than the limit of {} bytes", maxLevelBytes);
    }
    progress.report(0);
    written.warnings = warningsOfSave(state, gameplayChanged, size);
    return written;
}

} // namespace trestle::ratchet
