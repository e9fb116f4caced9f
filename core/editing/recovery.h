#pragma once

#include "core/editing/history.h"
#include "core/io/file.h"

// The recovery file: what turns the level on disk into the one in the window. docs/files.md has the format.
namespace trestle {

struct Recovery {
    struct Step {
        std::string name;
        /// As editsToJson() writes them, for the snapshot that the steps before have made.
        std::string edits;
    };

    Path file;
    std::optional<int> level;
    /// Of `file`. The steps mean nothing for any other state of it.
    FileStamp stamp;
    std::vector<Step> steps;
};

/// The commands since the last save or, where undo has gone behind that, one that makes the difference.
std::vector<Recovery::Step> unsavedSteps(const History& history);

void writeRecovery(const Path& path, const Recovery& recovery);
Recovery readRecovery(const Path& path);

} // namespace trestle
