#include "core/tools/grips.h"

namespace trestle {

std::vector<Grip> gripsOfSelection(const Editor& editor) {
    constexpr std::size_t gripLimit = 200000;
    std::vector<Grip> grips;
    for (const Handle owner : editor.selectedOwners()) {
        if (grips.size() < gripLimit) {
            std::ranges::copy(editor.document().grips(owner), std::back_inserter(grips));
        }
    }
    return grips;
}

Handle gripAt(const Editor& editor, const Vector2& pixel) {
    Handle nearest;
    float least = 8;
    for (const Grip& grip : gripsOfSelection(editor)) {
        const auto place = editor.camera.pixelOf(grip.position);
        if (place && (*place - pixel).norm() < least) {
            least = (*place - pixel).norm();
            nearest = grip.part;
        }
    }
    return nearest;
}

std::vector<Handle> gripsIn(const Editor& editor, const Eigen::AlignedBox2f& rectangle) {
    std::vector<Handle> inside;
    for (const Grip& grip : gripsOfSelection(editor)) {
        if (const auto place = editor.camera.pixelOf(grip.position); place && rectangle.contains(*place)) {
            inside.push_back(grip.part);
        }
    }
    return inside;
}

Overlay gripOverlay(const Editor& editor) {

    Overlay overlay;
    for (const Grip& grip : gripsOfSelection(editor)) {
        overlay.dots.push_back({grip.position, grip.isHandle ? Color{90, 190, 255} : Color{250, 250, 250}});
    }
    return overlay;
}

std::vector<Edit> withSmoothing(const Editor& editor, std::vector<Edit> edits, bool keepInLine) {
    if (const auto* transform =
            keepInLine && edits.size() == 1 ? std::get_if<Transform>(&edits.front()) : nullptr) {
        std::ranges::move(editor.history().current()->smoothingEdits(*transform), std::back_inserter(edits));
    }
    return edits;
}

} // namespace trestle
