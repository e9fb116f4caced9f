#include "ui/viewport/level_overlays.h"

#include "core/document/object_id.h"
#include "core/tools/face_selecting.h"
#include "core/tools/grips.h"
#include "core/view/drawn_nodes.h"
#include "core/view/guides.h"

#include <set>

namespace trestle::ui {
namespace {

bool showsTranslucentLayer(const Stage& stage) {
    for (std::size_t layer = 0; layer < stage.scene().layers.size(); ++layer) {
        if (stage.scene().layers[layer].translucent && stage.settings.layerShown[layer]) {
            return true;
        }
    }
    return false;
}

/// A placement's aids lie over its texture, so they are only faint lines until collision is shown anyway.
Overlay aidsOfObject(const Session& session, Handle object) {
    Overlay aids = session.overlayOf(object, session.overlayOptions());
    if (kindOf(session.document(), object).classKind && !showsTranslucentLayer(session.editor().stage())) {
        aids.faces.clear();
        for (Line& line : aids.lines) {
            line.color.a /= 2;
        }
        for (LegendEntry& entry : aids.legend) {
            entry.swatch =
                entry.swatch == LegendEntry::Swatch::Fill ? LegendEntry::Swatch::Line : entry.swatch;
        }
    }
    return aids;
}

/// The document's aids for the selection. A selectable part has its own, and any other part its owner's.
Overlay selectionAids(const Session& session) {
    // More objects' aids than this are a thicket that shows nothing.
    constexpr std::size_t aidedLimit = 32;
    const Document& document = session.document();
    Overlay aids;
    std::set<Handle> owners;
    for (const Handle object : session.editor().selection()) {
        if (isFaceKind(kindOf(document, object))) {
            aids.add(session.overlayOf(object, {.partAlone = true}));
        } else if (!kindOf(document, object).selectable) {
            owners.insert(ownerOf(document, object));
        } else if (object != session.editor().inspected()) {
            aids.add(session.overlayOf(object, session.overlayOptions()));
        }
    }
    if (owners.size() <= aidedLimit) {
        for (const Handle owner : owners) {
            aids.add(aidsOfObject(session, owner));
        }
    }
    return aids;
}

/// The selection with its aids, and the inspected part over them.
Overlay selectionOverlays(const Session& session) {
    const Editor& editor = session.editor();
    Overlay part = editor.inspected() ? session.overlayOf(editor.inspected(), {}) : Overlay();
    if (part.greysScene) {
        return part;
    }
    Overlay overlay = lodRings(editor.stage());
    overlay.add(selectionOutline(editor.stage()));
    overlay.add(selectionAids(session));
    if (editor.inspected()) {
        // The rest steps back, so that the part stands out.
        for (std::vector<Line>* lines : {&overlay.lines, &overlay.strokes}) {
            for (Line& line : *lines) {
                line.color.a /= 3;
            }
        }
        overlay.add(part);
    }
    return overlay;
}

/// With a part inspected, its owner is greyed too, so that only the part has colours.
render::Viewport::Greying greyingFor(const Editor& editor, const Overlay& overlay) {
    using enum render::Viewport::Greying;
    return !overlay.greysScene ? None : editor.inspected() ? All : AllButSelection;
}

/// The legend of the scene's own colours, as far as they are seen.
Overlay sceneLegend(const Session& session, render::Viewport::Greying greying) {
    using enum render::Viewport::Greying;
    const Stage& stage = session.editor().stage();
    Overlay overlay = greying == None ? stageLegend(stage) : Overlay();
    if (greying == AllButSelection) {
        overlay.legend = stage.settings.faceLegend;
    }
    if (const Handle shown = stage.settings.highlightedClass; session.document().contains(shown)) {
        overlay.explain({highlightColor,
                         "Placements of " + session.titleOf(shown).toStdString() + "; far ones are filled",
                         LegendEntry::Swatch::Line});
    }
    return overlay;
}

} // namespace

Overlay levelOverlays(const Session& session) {
    const Editor& editor = session.editor();
    // The aids of the selection would bury the marks.
    const bool isMarked = !session.problemMarks().legend.empty();
    Overlay overlay = isMarked ? session.problemMarks() : selectionOverlays(session);
    overlay.greysScene = overlay.greysScene || isMarked;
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
        Overlay through;
        session.attempt([&] { through = levelOverlays(session); });
        const auto greying = greyingFor(editor, through);
        Overlay hidden = floorGrid(editor.stage());
        hidden.add(sceneLegend(session, greying));
        viewport.setGreying(greying);
        viewport.setOverlay(Depth::Hidden, hidden);
        viewport.setOverlay(Depth::ShowsThrough, through);
    }
    Overlay onTop = cellOutline(editor.stage(), editor.camera);
    if (editor.stage().settings.showsGuides) {
        onTop.add(flatViewGrid(editor.camera, session.tools().gridStep));
    }
    onTop.add(lodRingLabels(editor.stage(), editor.camera));
    if (editor.stage().settings.showsGuides) {
        onTop.add({.labels = editor.stage().scene().labels});
    }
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
