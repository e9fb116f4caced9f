#include "core/tools/selecting.h"

#include "core/document/object_id.h"
#include "core/tools/grips.h"
#include "core/view/detail.h"

#include <set>

namespace trestle {
namespace {

bool isSelectedByFace(const Editor& editor, Handle object) {
    return std::ranges::any_of(editor.document().kinds(), [&](const Kind& kind) {
        return kind.selectable && kind.ownerKind == object.kind;
    });
}

/// What a click on it selects.
Handle targetOf(const Editor& editor, const Pick& hit) {
    const Handle part = isSelectedByFace(editor, hit.object) ? partAt(editor, hit) : Handle();
    return part && kindOf(editor.document(), part).selectable ? part : hit.object;
}

/// Collision lies just in or just under what is drawn. While it is shown, its face is meant by a click on
/// terrain, and by a click that adds to a selected object.
std::optional<Pick> pickPreferringFaces(Editor& editor, const Vector2& pixel, bool adding) {
    const Scene& scene = editor.stage().scene();
    std::optional<Pick> front = pickUnlockedAt(editor, pixel);
    if (!front || (front->object && !(adding && std::ranges::count(editor.selection(), front->object) > 0))) {
        return front;
    }
    const std::optional<Pick> face = editor.picker().pick(
        editor.camera.rayThrough(pixel, editor.stage().extent()), editor.camera, [&](std::size_t node) {
            const Handle object = scene.nodes[node].object;
            return !isSelectedByFace(editor, object) || editor.stage().isLocked(object);
        });
    return face && face->distance - front->distance < 4 * scene.gridStep ? face : front;
}

/// The next object along the ray after the first selected one; from the last it goes back to the front.
std::optional<Pick> pickBehind(Editor& editor, const Vector2& pixel) {
    constexpr std::size_t depthLimit = 64;
    const Ray ray = editor.camera.rayThrough(pixel, editor.stage().extent());
    std::vector<Pick> hits;
    const auto passed = [&](std::size_t node) {
        const Handle object = editor.stage().scene().nodes[node].object;
        return !object || editor.stage().isLocked(object) ||
               std::ranges::count(hits, object, &Pick::object) > 0;
    };
    for (std::optional<Pick> hit;
         hits.size() < depthLimit && (hit = editor.picker().pick(ray, editor.camera, passed));) {
        hits.push_back(*hit);
    }
    if (hits.empty()) {
        return std::nullopt;
    }
    const auto selected = std::ranges::find_if(hits, [&](const Pick& hit) {
        return std::ranges::count(editor.selection(), targetOf(editor, hit)) > 0;
    });
    return hits[((selected == hits.end() ? 0 : selected - hits.begin()) + 1) % hits.size()];
}

/// A second patch of the clicked object, and any patch after that, joins a selection of patches.
bool addsPatch(Editor& editor, const Pick& hit) {
    const Handle patch = partAt(editor, hit);
    std::vector<Handle> patches = editor.selected(&Kind::isPatch);
    if (!patch || !kindOf(editor.document(), patch).isPatch) {
        return false;
    }
    if (const Handle first = editor.inspected(); patches.empty() &&
                                                 editor.selection() == std::vector{hit.object} &&
                                                 first.kind == patch.kind && first != patch) {
        patches = {first};
    }
    if (patches.empty()) {
        return false;
    }
    if (std::erase(patches, patch) == 0) {
        patches.push_back(patch);
    }
    editor.select(std::move(patches));
    return true;
}

/// The selected points if the pointer says to add to them.
std::vector<Handle> keptPoints(const Editor& editor, const Pointer& pointer) {
    std::vector<Handle> points =
        pointer.shift || pointer.control ? editor.selection() : std::vector<Handle>();
    std::erase_if(points, [&](Handle object) { return !kindOf(editor.document(), object).ownerKind; });
    return points;
}

/// With no point left, the objects stay selected, so that their points stay in view.
void selectPoints(Editor& editor, const std::vector<Handle>& points) {
    editor.select(points.empty() ? editor.selectedOwners() : points);
}

void hideObjects(Editor& editor, std::vector<Handle> objects) {
    std::ranges::copy(editor.stage().hidden(), std::back_inserter(objects));
    editor.restage([&](Stage& stage) { stage.setHidden(std::move(objects)); });
}

} // namespace

Handle partAt(const Editor& editor, const Pick& hit) {
    const Scene& scene = editor.stage().scene();
    if (scene.builtSteps == 0) {
        return editor.document().facePart(hit.object, hit.face);
    }
    std::size_t face = hit.face;
    for (const Node& earlier : std::span(scene.nodes).first(hit.node)) {
        if (earlier.model && earlier.object == hit.object && earlier.patchSize > 0) {
            face += earlier.model->lods[0].triangleCount();
        }
    }
    const std::size_t patch = face / (2 * scene.builtSteps * scene.builtSteps);
    return scene.nodes[hit.node].patchSize > 0 ? editor.document().facePart(hit.object, patch) : Handle();
}

std::optional<Pick> pickAt(Editor& editor, const Vector2& pixel) {
    return editor.picker().pick(editor.camera.rayThrough(pixel, editor.stage().extent()), editor.camera);
}

std::optional<Pick> pickUnlockedAt(Editor& editor, const Vector2& pixel) {
    const Stage& stage = editor.stage();
    return editor.picker().pick(
        editor.camera.rayThrough(pixel, stage.extent()), editor.camera,
        [&](std::size_t node) { return stage.isLocked(stage.scene().nodes[node].object); });
}

void selectByClick(Editor& editor, const Pointer& pointer) {
    // Many window managers keep Alt-click for themselves.
    const bool bothKeys = pointer.shift && pointer.control;
    const std::optional<Pick> hit =
        pointer.alt || bothKeys
            ? pickBehind(editor, pointer.pixel)
            : pickPreferringFaces(editor, pointer.pixel, pointer.shift || pointer.control);
    if (hit && hit->object && pointer.shift != pointer.control && addsPatch(editor, *hit)) {
        return;
    }
    std::vector<Handle> selection =
        pointer.shift != pointer.control ? editor.selection() : std::vector<Handle>();
    Handle face;
    const Handle target = hit && hit->object ? targetOf(editor, *hit) : Handle();
    if (target && std::erase(selection, target) == 0) {
        selection.push_back(target);
        face = target == hit->object ? partAt(editor, *hit) : Handle();
    }
    editor.select(std::move(selection), face);
}

void selectForMenu(Editor& editor, const Vector2& pixel) {
    const std::optional<Pick> hit = pickPreferringFaces(editor, pixel, false);
    if (!hit || !hit->object) {
        return;
    }
    const Handle target = targetOf(editor, *hit);
    // An object counts as selected while its points are.
    if (std::ranges::count(target == hit->object ? editor.selectedOwners() : editor.selection(), target) ==
        0) {
        selectByClick(editor, {pixel});
    }
}

void selectByBox(Editor& editor, const Vector2& corner, const Pointer& pointer) {
    const Stage& stage = editor.stage();
    const Eigen::AlignedBox2f rectangle(corner.cwiseMin(pointer.pixel), corner.cwiseMax(pointer.pixel));
    const DetailChooser chooser(stage, editor.camera);
    std::vector<Handle> selection =
        pointer.shift || pointer.control ? editor.selection() : std::vector<Handle>();
    for (std::size_t index = 0; index < stage.scene().nodes.size(); ++index) {
        const Node& node = stage.scene().nodes[index];
        const Box& bounds = stage.state(index).bounds;
        if (!node.object || !stage.isShown(index) || bounds.isEmpty() || !chooser.detailOf(node, bounds)) {
            continue;
        }
        const auto pixel = editor.camera.pixelOf(bounds.center());
        if (pixel && rectangle.contains(*pixel) &&
            (!stage.settings.section || stage.settings.section->keeps(bounds.center())) &&
            !isSelectedByFace(editor, node.object) && !stage.isLocked(node.object)) {
            selection.push_back(node.object);
        }
    }
    editor.select(std::move(selection));
}

void selectPointByClick(Editor& editor, const Pointer& pointer) {
    const Handle point = gripAt(editor, pointer.pixel);
    if (!point) {
        selectByClick(editor, pointer);
        return;
    }
    std::vector<Handle> points = keptPoints(editor, pointer);
    if (std::erase(points, point) == 0) {
        points.push_back(point);
    }
    selectPoints(editor, points);
}

void selectPointsByBox(Editor& editor, const Vector2& corner, const Pointer& pointer) {
    std::vector<Handle> points = keptPoints(editor, pointer);
    std::ranges::copy(gripsIn(editor, {corner.cwiseMin(pointer.pixel), corner.cwiseMax(pointer.pixel)}),
                      std::back_inserter(points));
    selectPoints(editor, points);
}

std::vector<Handle> allOfSelectedClasses(const Editor& editor) {
    const Document& document = editor.document();
    std::set<Handle> classes;
    for (const Handle object : editor.selection()) {
        classes.insert(kindOf(document, object).classKind ? document.parent(object) : object);
    }
    std::vector<Handle> placements;
    for (std::uint32_t kind = 0; kind < document.kinds().size(); ++kind) {
        if (document.kinds()[kind].classKind) {
            std::ranges::copy_if(document.objects(kind), std::back_inserter(placements),
                                 [&](Handle object) { return classes.contains(document.parent(object)); });
        }
    }
    return placements;
}

std::vector<Handle> unselectedObjects(const Editor& editor) {
    const std::vector<Handle> owners = editor.selectedOwners();
    const std::set<Handle> selected(owners.begin(), owners.end());
    std::vector<Handle> others = editor.stage().shownObjects();
    std::erase_if(others, [&](Handle object) { return selected.contains(object); });
    return others;
}

std::vector<Handle> shownSelection(const Editor& editor) {
    const std::vector<Handle> shown = editor.stage().shownObjects();
    std::vector<Handle> owners = editor.selectedOwners();
    std::erase_if(owners, [&](Handle object) { return !std::ranges::binary_search(shown, object); });
    return owners;
}

void lockSelection(Editor& editor) {
    std::vector<Handle> objects = shownSelection(editor);
    std::ranges::copy(editor.stage().locked(), std::back_inserter(objects));
    editor.restage([&](Stage& stage) { stage.setLocked(std::move(objects)); });
    editor.select({});
}

void hideSelection(Editor& editor) {
    hideObjects(editor, shownSelection(editor));
    editor.select({});
}

void isolateSelection(Editor& editor) {
    hideObjects(editor, unselectedObjects(editor));
}

} // namespace trestle
