#pragma once

#include "core/document/document.h"

namespace trestle {

struct Command;

/// How a command is done again, to other objects.
struct Repeat {
    enum class Effect { Transform, Duplicate, OtherCopies };

    std::string verb;
    Effect effect = Effect::Transform;
    /// Empty if the command cannot be repeated.
    std::function<Command(const Document&, const std::vector<Handle>&)> make;
};

/// Edits that succeed or fail, and are undone, together.
struct Command {
    std::string name;
    std::vector<Edit> edits;
    Repeat repeat = {};
};

struct Outcome {
    /// The snapshot that was given, if nothing changed.
    Snapshot snapshot;
    std::vector<Handle> created;
};

/// Throws an Error if any edit is refused.
Outcome applyEdits(const Snapshot& snapshot, std::span<const Edit> edits);

/// Works out edits that refer to what earlier ones of the same command create, by trying those on a copy.
class EditDraft {
public:
    explicit EditDraft(const Document& document) : trial_(document.clone()) {}

    /// Returns what the edit will create. Throws an Error if it is refused.
    std::vector<Handle> add(Edit edit);
    /// The level after the edits so far, but for its baked collision.
    const Document& document() const { return *trial_; }
    const std::vector<Edit>& edits() const { return edits_; }

private:
    std::unique_ptr<Document> trial_;
    std::vector<Edit> edits_;
};

/// Applies `linear` about `pivot`, or else about each object's own origin.
std::vector<Edit> editsAboutPivot(const Document& document, std::span<const Handle> objects,
                                  const Eigen::Matrix3d& linear, const std::optional<Eigen::Vector3d>& pivot);

/// The edit that gives a raw payload the bytes of a file.
Edit replacementFrom(const Path& source, Handle payload);

/// "tie/3" or "12 ties", for a command's name.
std::string describeObjects(const Document& document, std::span<const Handle> objects);

} // namespace trestle
