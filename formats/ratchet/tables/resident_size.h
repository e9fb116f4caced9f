#pragma once

#include <cstdint>

namespace trestle::ratchet {

/// What decides how much of the console's memory a level takes.
struct ResidentSize {
    /// Decompressed.
    std::int64_t coreBytes = 0;
    std::int64_t ties = 0;
    std::int64_t shrubs = 0;
    std::int64_t mobys = 0;

    bool operator==(const ResidentSize&) const = default;
};

/// The earliest size of a level that anything on the disk tells of.
struct OriginalSize {
    enum class Source { SideFile, Backup, SideFileTiesOnly, AsOpened };

    ResidentSize size;
    Source source = Source::AsOpened;
};

} // namespace trestle::ratchet
