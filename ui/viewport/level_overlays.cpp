#include "ui/viewport/level_overlays.h"

#include "core/tools/grips.h"
#include "core/view/guides.h"

namespace trestle::ui {

Overlay levelOverlays(const Session& session) {
    // More objects' aids than this are a thicket that shows nothing.
    constexpr std::size_t aidedLimit = 32;
    const Editor& editor = session.editor();
    Overlay overlay = lodRings(editor.stage());
    overlay.add(selectionOutline(editor.stage()));
    if (const std::vector<Handle> owners = editor.selectedOwners();
        session.isChecked() && owners.size() <= aidedLimit) {
        for (const Handle object : owners) {
            overlay.add(editor.document().overlay(object, session.overlayOptions()));
        }
    }
    if (session.isChecked() && editor.inspected()) {
        // The rest steps back, so that the part stands out.
        for (Line& line : overlay.lines) {
            line.color.a /= 3;
        }
        overlay.add(editor.document().overlay(editor.inspected(), {}));
    }
    if (session.tools().editingPoints) {
        overlay.dots.clear();
        overlay.add(gripOverlay(editor));
    }
    if (session.probe()) {
        overlay.add(session.probe()->overlay);
    }
    if (const auto& frozen = editor.stage().settings.frozenCamera) {
        overlay.add(cameraOutline(*frozen));
    }
    return overlay;
}

} // namespace trestle::ui
