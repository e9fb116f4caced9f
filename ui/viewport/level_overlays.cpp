#include "ui/viewport/level_overlays.h"

#include "core/document/object_id.h"
#include "core/tools/grips.h"
#include "core/view/drawn_nodes.h"
#include "core/view/guides.h"

#include <set>

namespace trestle::ui {
namespace {

/// The document's aids for the selection. A selectable part has its own, and any other part its owner's.
Overlay selectionAids(const Session& session) {
    // More objects' aids than this are a thicket that shows nothing.
    constexpr std::size_t aidedLimit = 32;
    const Document& document = session.document();
    Overlay aids;
    std::set<Handle> owners;
    for (const Handle object : session.editor().selection()) {
        if (!kindOf(document, object).selectable) {
            owners.insert(ownerOf(document, object));
        } else if (object != session.editor().inspected()) {
            aids.add(session.overlayOf(object, session.overlayOptions()));
        }
    }
    if (owners.size() <= aidedLimit) {
        for (const Handle owner : owners) {
            aids.add(session.overlayOf(owner, session.overlayOptions()));
        }
    }
    return aids;
}

} // namespace

Overlay levelOverlays(const Session& session) {
    const Editor& editor = session.editor();
    Overlay overlay = lodRings(editor.stage());
    overlay.add(selectionOutline(editor.stage()));
    overlay.add(selectionAids(session));
    if (const Snapshot level = session.derived(); level && editor.inspected()) {
        // The rest steps back, so that the part stands out.
        for (Line& line : overlay.lines) {
            line.color.a /= 3;
        }
        overlay.add(level->overlay(editor.inspected(), {}));
    }
    if (session.tools().editingPoints) {
        overlay.dots.clear();
        overlay.add(gripOverlay(editor));
    }
    overlay.add(session.comparison().result()->ghosts);
    if (session.probe()) {
        overlay.add(session.probe()->overlay);
    }
    if (const auto& frozen = editor.stage().settings.frozenCamera) {
        overlay.add(cameraOutline(*frozen));
    }
    return overlay;
}

void showOverlays(render::Viewport& viewport, Session& session, const Overlay& ofTools, bool stale) {
    using Depth = render::Viewport::Depth;
    const Editor& editor = session.editor();
    if (stale) {
        viewport.setOverlay(Depth::Hidden, floorGrid(editor.stage()));
        session.attempt([&] { viewport.setOverlay(Depth::ShowsThrough, levelOverlays(session)); });
    }
    Overlay onTop = cellOutline(editor.stage(), editor.camera);
    onTop.add(ofTools);
    viewport.setOverlay(Depth::OnTop, onTop);
}

QString describeOcclusion(const Session& session) {
    const Editor& editor = session.editor();
    if (!editor.stage().settings.occlusionView) {
        return {};
    }
    const std::optional<Occlusion> occlusion = occlusionFrom(editor.stage(), editor.camera);
    return occlusion ? Session::tr("%L1 of %L2 occluded").arg(occlusion->hidden).arg(occlusion->total)
                     : Session::tr("Outside all cells: nothing occluded");
}

} // namespace trestle::ui
