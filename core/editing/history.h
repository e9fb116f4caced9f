#pragma once

#include "core/editing/command.h"

namespace trestle {

/// Every state since the level was opened. Undo goes back to a snapshot, and so is exact.
class History {
public:
    struct Step {
        /// What led here; empty in the first step.
        std::shared_ptr<const Command> command;
        Snapshot snapshot;
        std::vector<Handle> selectionBefore;
        std::vector<Handle> selectionAfter;
    };

    explicit History(const Snapshot& opened);

    const std::vector<Step>& steps() const { return steps_; }
    std::size_t position() const { return position_; }
    const Snapshot& current() const { return steps_[position_].snapshot; }
    bool canUndo() const { return position_ > 0; }
    bool canRedo() const { return position_ + 1 < steps_.size(); }

    /// Drops what could be redone.
    void push(Step step);
    void goTo(std::size_t position);

    /// What the file on disk holds.
    const Snapshot& saved() const { return saved_; }
    void markSaved(Snapshot snapshot) { saved_ = std::move(snapshot); }
    bool isModified() const;

private:
    std::vector<Step> steps_;
    std::size_t position_ = 0;
    Snapshot saved_;
};

} // namespace trestle
