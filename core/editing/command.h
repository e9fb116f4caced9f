#pragma once

#include "core/document/document.h"

namespace trestle {

/// Edits that succeed or fail, and are undone, together.
struct Command {
    std::string name;
    std::vector<Edit> edits;
};

struct Outcome {
    /// The snapshot that was given, if nothing changed.
    Snapshot snapshot;
    std::vector<Handle> created;
};

/// Throws an Error if any edit is refused.
Outcome applyEdits(const Snapshot& snapshot, std::span<const Edit> edits);

/// Applies `linear` about `pivot`, or else about each object's own origin.
std::vector<Edit> editsAboutPivot(const Document& document, std::span<const Handle> objects,
                                  const Eigen::Matrix3d& linear, const std::optional<Eigen::Vector3d>& pivot);

/// The edit that gives a raw payload the bytes of a file.
Edit replacementFrom(const Path& source, Handle payload);

/// "tie/3" or "12 ties", for a command's name.
std::string describeObjects(const Document& document, std::span<const Handle> objects);

} // namespace trestle
