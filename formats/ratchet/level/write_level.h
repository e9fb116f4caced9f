#pragma once

#include "core/document/output.h"
#include "formats/ratchet/level/level_state.h"

namespace trestle::ratchet {

struct WrittenLevel {
    /// A part or chunk that no edit reaches is the opened one.
    LevelParts parts;
    LevelChunks chunks;
    std::vector<std::string> warnings;
    /// The side file of its collision, if it needs one.
    std::optional<Bytes> ownershipFile;
    /// Deadlocked's second copies and missions.
    OtherRanges otherRanges = {};
};

WrittenLevel writeLevel(const LevelState& state, const SaveOptions& options, Progress& progress);

/// A stream for `data` that keeps what it can of the old one, and has been read back.
Bytes compressVerified(ByteView data, ByteView oldStream, ByteView oldData, const SaveOptions& options);

/// Whether an edit reaches the core.
bool isCoreEdited(const LevelState& state);
/// The decompressed core with its edits. For a level whose core was readable.
CoreEditor editedCore(const LevelState& state);
/// What a save would write. A part that cannot be written counts as it was opened.
ResidentSize editedSizeOf(const LevelState& state);

} // namespace trestle::ratchet
