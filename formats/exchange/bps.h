#pragma once

#include "core/document/format.h"

// Patches, as BPS or as VCDIFF (xdelta). No file is held in memory. Each Error names its file, and leaves
// `target` as it was.
namespace trestle::exchange {

/// Of the file that a patch makes: more than any disc.
constexpr std::uint64_t patchedSizeLimit = std::uint64_t{16} << 30;

struct PatchResult {
    std::uint64_t patchSize = 0;
    std::uint64_t modifiedSize = 0;
    /// The CRC-32 of the file that it applies to.
    std::uint32_t sourceChecksum = 0;
    std::vector<std::string> warnings;
};

/// A patch with one of these endings is written as VCDIFF, and any other as BPS.
const std::vector<std::string>& vcdiffExtensions();

/// If `original` and `modified` are one file, the patch is from what a save over it has kept.
PatchResult createPatch(const FormatList& formats, const Path& original, const Path& modified,
                        const Path& target, Progress& progress);

/// Checks the patch and the source before it writes. `target` may be `source`, which then keeps a backup
/// unless it is a disc.
PatchResult applyPatch(const FormatList& formats, const Path& source, const Path& patch, const Path& target,
                       Progress& progress);

} // namespace trestle::exchange
