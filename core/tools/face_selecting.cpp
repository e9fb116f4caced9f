#include "core/tools/face_selecting.h"

#include "core/tools/selecting.h"

namespace trestle {
namespace {

bool offersFaces(const Editor& editor, std::size_t node) {
    const Handle object = editor.stage().scene().nodes[node].object;
    return !editor.stage().isLocked(object) &&
           std::ranges::any_of(editor.document().kinds(), [&](const Kind& kind) {
               return isFaceKind(kind) && kind.ownerKind == object.kind;
           });
}

std::vector<Handle> keptFaces(const Editor& editor, const Pointer& pointer) {
    return pointer.shift || pointer.control ? editor.selected(isFaceKind) : std::vector<Handle>();
}

void addFacesIn(std::vector<Handle>& faces, const Editor& editor, std::size_t index,
                const Eigen::AlignedBox2f& rectangle) {
    const Stage& stage = editor.stage();
    const Node& node = stage.scene().nodes[index];
    const FaceColors& colors = stage.state(index).faceColors;
    const bool frontsOnly = stage.scene().layers[node.layer].oneSided && stage.settings.backfaceCulling;
    // Asking for each face is slow, and needless if none is left out before the last.
    const auto lastFace = static_cast<std::uint32_t>(node.model->lods.front().triangleCount() - 1);
    const Handle last = editor.document().facePart(node.object, lastFace);
    // Of a patch, the triangle in its middle stands for it.
    const std::size_t steps = node.patchSize > 0 ? stage.scene().builtSteps : 0;
    std::uint32_t face = 0;
    for (const Mesh& mesh : node.model->lods.front().meshes) {
        for (std::size_t own = 0; own < mesh.triangleCount(); ++own, ++face) {
            if (steps > 0 && face % (2 * steps * steps) != 2 * (steps + 1) * (steps / 2)) {
                continue;
            }
            Triangle corners = mesh.triangle(own);
            for (Vector3& corner : corners) {
                corner = node.transform * corner;
            }
            const Vector3 centre = (corners[0] + corners[1] + corners[2]) / 3;
            const std::optional<Vector2> pixel = editor.camera.pixelOf(centre);
            if (pixel && rectangle.contains(*pixel) && (!colors || (*colors)[face].a > 0) &&
                (!stage.settings.section || stage.settings.section->keeps(centre)) &&
                (!frontsOnly || areaNormalOf(corners).dot(editor.camera.rayThrough(*pixel).direction) < 0)) {
                faces.push_back(steps > 0               ? partAt(editor, {node.object, index, face})
                                : last.part == lastFace ? Handle{last.kind, last.key, face}
                                                        : editor.document().facePart(node.object, face));
            }
        }
    }
}

} // namespace

bool isFaceKind(const Kind& kind) {
    return kind.isPatch || (kind.ownerKind && kind.flippable && !kind.selectable);
}

void selectFaceByClick(Editor& editor, const Pointer& pointer) {
    const std::optional<Pick> hit =
        editor.picker().pick(editor.camera.rayThrough(pointer.pixel, editor.stage().extent()), editor.camera,
                             [&](std::size_t node) { return !offersFaces(editor, node); });
    std::vector<Handle> faces = keptFaces(editor, pointer);
    if (const Handle face = hit ? partAt(editor, *hit) : Handle(); face && std::erase(faces, face) == 0) {
        faces.push_back(face);
    }
    editor.select(std::move(faces));
}

void selectFacesByBox(Editor& editor, const Vector2& corner, const Pointer& pointer) {
    const Eigen::AlignedBox2f rectangle(corner.cwiseMin(pointer.pixel), corner.cwiseMax(pointer.pixel));
    std::vector<Handle> faces = keptFaces(editor, pointer);
    for (std::size_t node = 0; node < editor.stage().scene().nodes.size(); ++node) {
        const Node& placed = editor.stage().scene().nodes[node];
        if (editor.stage().isShown(node) && placed.model && offersFaces(editor, node) &&
            (placed.patchSize > 0 || editor.stage().scene().builtSteps == 0)) {
            addFacesIn(faces, editor, node, rectangle);
        }
    }
    editor.select(std::move(faces));
}

} // namespace trestle
