#pragma once

#include "core/editing/history.h"
#include "core/editing/outline.h"
#include "core/view/picker.h"

namespace trestle {

/// An open level with its history, selection and view: all that the window works on, without a window.
class Editor {
public:
    enum class Event {
        /// A finished edit, an undo or a redo.
        Edited,
        /// A step of a drag, or its cancelling.
        Previewed,
        Selected,
        /// The stage's settings, or what is hidden.
        Restaged,
    };

    explicit Editor(const Snapshot& opened);
    /// With an outline that is set up beforehand.
    Editor(const Snapshot& opened, Outline outline);
    Editor(const Editor&) = delete;
    Editor& operator=(const Editor&) = delete;

    void setListener(std::function<void(Event)> listener) { listener_ = std::move(listener); }

    /// What is shown: the current step, or the preview on top of it.
    const Document& document() const { return *stage_.snapshot(); }
    const History& history() const { return history_; }
    const Stage& stage() const { return stage_; }
    Picker& picker() { return picker_; }
    /// Of the current step.
    Outline& outline() { return outline_; }

    /// One undo step, or none if nothing changed; what it creates is selected. Throws an Error, and changes
    /// nothing, if an edit is refused.
    bool perform(Command command);
    /// Shows the edits on top of the current step, in place of the last preview. What they create is
    /// outlined.
    void preview(std::span<const Edit> edits);
    void cancelPreview();
    bool isPreviewing() const { return stage_.snapshot() != history_.current(); }
    void goToStep(std::size_t position);
    void markSaved(Snapshot snapshot) { history_.markSaved(std::move(snapshot)); }

    /// In the order of selecting; the last is the one that the others follow.
    const std::vector<Handle>& selection() const { return selection_; }
    /// A part that is being looked into, or null.
    Handle inspected() const { return inspected_; }
    void select(std::vector<Handle> objects, Handle inspected = {});
    /// Follows a link: selects the object or, for a part that cannot be moved, its owner.
    void reveal(Handle object);
    /// The selection with each part replaced by its owner, each once.
    std::vector<Handle> selectedOwners() const;
    /// The selected objects that have an ability.
    std::vector<Handle> selected(const std::function<bool(const Kind&)>& ability) const;

    /// Changes how the stage shows the level.
    void restage(const std::function<void(Stage&)>& change);

    /// Stage::fitSteps() for the camera.
    bool fitSteps() { return stage_.fitSteps(camera); }

    Camera camera;
    /// For all that is performed or previewed.
    BakedCollision collision = BakedCollision::Follows;
    /// A point that the user has placed, for rotating, scaling and arrays.
    std::optional<Vector3> pivot = {};
    /// All that is performed or previewed goes through withCoincidentParts().
    bool keepsSeams = false;

private:
    std::vector<Edit> withChoices(std::vector<Edit> edits) const;
    void notify(Event event) const;
    void showOnStage(const Snapshot& snapshot, std::vector<Handle> previewed);
    void showStep(std::vector<Handle> selection);
    void setSelection(std::vector<Handle> objects, Handle inspected);

    History history_;
    Stage stage_;
    Picker picker_{stage_};
    Outline outline_;
    std::vector<Handle> selection_;
    Handle inspected_;
    std::function<void(Event)> listener_;
    bool marksPreviewed_ = false;
};

} // namespace trestle
