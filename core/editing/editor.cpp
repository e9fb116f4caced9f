#include "core/editing/editor.h"

#include "core/document/object_id.h"
#include "core/editing/seams.h"
#include "core/tools/skipping.h"

#include <set>
#include <utility>

namespace trestle {

Editor::Editor(const Snapshot& opened) : Editor(opened, {}) {}

Editor::Editor(const Snapshot& opened, Outline outline)
    : history_(opened), stage_(opened, Stage::HiddenLayers::WhenNeeded), outline_(std::move(outline)) {
    camera.upAxis = stage_.scene().upAxis;
    outline_.show(opened);
}

bool Editor::perform(Command command) {
    command.edits = withChoices(std::move(command.edits));
    Outcome outcome = applyEdits(history_.current(), command.edits);
    if (outcome.snapshot == history_.current()) {
        cancelPreview();
        return false;
    }
    const std::vector<Handle> after = outcome.created.empty() ? selection_ : outcome.created;
    // An undone object's handle is given out again, and must not bring its marks along.
    if (!outcome.created.empty() && !(stage_.hidden().empty() && stage_.locked().empty())) {
        stage_.setHidden(objectsExcept(stage_.hidden(), outcome.created));
        stage_.setLocked(objectsExcept(stage_.locked(), outcome.created));
    }
    history_.push({std::make_shared<const Command>(std::move(command)), outcome.snapshot, selection_, after});
    showStep(after);
    return true;
}

void Editor::preview(std::span<const Edit> edits) {
    Outcome outcome = applyEdits(history_.current(), withChoices({edits.begin(), edits.end()}));
    showOnStage(outcome.snapshot, std::move(outcome.created));
    notify(Event::Previewed);
}

void Editor::cancelPreview() {
    if (isPreviewing()) {
        showOnStage(history_.current(), {});
        notify(Event::Previewed);
    }
}

void Editor::goToStep(std::size_t position) {
    const bool back = position < history_.position();
    history_.goTo(position);
    const auto& steps = history_.steps();
    showStep(back ? steps[position + 1].selectionBefore : steps[position].selectionAfter);
}

void Editor::select(std::vector<Handle> objects, Handle inspected) {
    if (objects != selection_ || inspected != inspected_) {
        setSelection(std::move(objects), inspected);
        notify(Event::Selected);
    }
}

void Editor::reveal(Handle object) {
    if (!document().contains(object)) {
        return;
    }
    const Kind& kind = kindOf(document(), object);
    select({kind.transformable || kind.selectable ? object : ownerOf(document(), object)},
           kind.ownerKind ? object : Handle());
}

std::vector<Handle> Editor::selectedOwners() const {
    std::vector<Handle> owners;
    std::set<Handle> ownersOfParts;
    for (const Handle object : selection_) {
        const Handle owner = ownerOf(document(), object);
        if (owner == object ||
            (ownersOfParts.insert(owner).second && std::ranges::count(selection_, owner) == 0)) {
            owners.push_back(owner);
        }
    }
    return owners;
}

std::vector<Handle> Editor::selected(const std::function<bool(const Kind&)>& ability) const {
    std::vector<Handle> able;
    std::ranges::copy_if(selection_, std::back_inserter(able),
                         [&](Handle object) { return ability(kindOf(document(), object)); });
    return able;
}

void Editor::restage(const std::function<void(Stage&)>& change) {
    change(stage_);
    stage_.buildNeededLayers();
    notify(Event::Restaged);
}

std::vector<Edit> Editor::withChoices(std::vector<Edit> edits) const {
    if (collision == BakedCollision::Stays && document().hasBakedCollision()) {
        edits.insert(edits.begin(), KeepCollision{});
    }
    return keepsSeams ? withCoincidentParts(*history_.current(), std::move(edits)) : edits;
}

void Editor::notify(Event event) const {
    if (listener_) {
        listener_(event);
    }
}

void Editor::showOnStage(const Snapshot& snapshot, std::vector<Handle> previewed) {
    stage_.show(snapshot);
    if (std::exchange(marksPreviewed_, !previewed.empty()) || !previewed.empty()) {
        previewed.insert(previewed.end(), selection_.begin(), selection_.end());
        stage_.markSelected(std::move(previewed));
    }
}

void Editor::showStep(std::vector<Handle> selection) {
    showOnStage(history_.current(), {});
    outline_.show(history_.current());
    const auto exists = [&](Handle object) { return document().contains(object); };
    const bool reselects = selection != selection_ || !std::ranges::all_of(selection_, exists) ||
                           (inspected_ && !exists(inspected_));
    if (reselects) {
        setSelection(std::move(selection), inspected_);
    }
    notify(Event::Edited);
    if (reselects) {
        notify(Event::Selected);
    }
}

void Editor::setSelection(std::vector<Handle> objects, Handle inspected) {
    std::set<Handle> seen;
    // What only a preview has would be gone with it.
    std::erase_if(objects, [&](Handle object) {
        return !document().contains(object) || !history_.current()->contains(object) ||
               !seen.insert(object).second;
    });
    selection_ = std::move(objects);
    const bool belongs = document().contains(inspected) &&
                         (seen.contains(inspected) || seen.contains(ownerOf(document(), inspected)));
    inspected_ = belongs ? inspected : Handle();
    stage_.markSelected(selection_);
}

} // namespace trestle
