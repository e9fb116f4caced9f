#include "tests/support/sample_levels.h"

#include "core/document/object_id.h"
#include "core/tools/selecting.h"
#include "formats/all_formats.h"

namespace trestle::test {

Snapshot openSample(std::string_view name) {
    return allFormats().open(samplePath(name));
}

Value propertyOf(const Document& document, std::string_view id, std::string_view property) {
    const Handle object = findObject(document, id);
    return kindOf(document, object).property(property).get(document, object);
}

Vector3 positionOf(const Document& document, std::string_view id) {
    return propertyOf(document, id, "position").as<Vector3>();
}

std::vector<Handle> findAll(const Document& document, std::initializer_list<std::string_view> ids) {
    std::vector<Handle> objects;
    for (const std::string_view id : ids) {
        objects.push_back(findObject(document, id));
    }
    return objects;
}

Bytes savedBytes(const Document& document) {
    const Scratch scratch;
    document.save(scratch.path("saved"), {}, Progress::unwatched());
    return contentOf(scratch.path("saved"));
}

Vector2 aimAt(Editor& editor, std::string_view id) {
    const Handle object = findObject(editor.document(), id);
    editor.camera.viewSize = {800, 600};
    editor.camera.frame(editor.stage().boundsOf({&object, 1}));
    return pixelOn(editor, object).value();
}

std::optional<Vector2> pixelOn(Editor& editor, Handle object) {
    const auto centre = editor.camera.pixelOf(editor.stage().boundsOf({&object, 1}).center());
    for (int step = 0; centre && step < 4000; ++step) {
        const auto turn = static_cast<float>(step);
        const Vector2 pixel =
            (*centre + std::sqrt(turn) * 3 * Vector2(std::cos(turn), std::sin(turn))).array().round();
        if (const auto hit = pickAt(editor, pixel); hit && hit->object == object) {
            return pixel;
        }
    }
    return std::nullopt;
}

} // namespace trestle::test
