#include "core/tools/face_selecting.h"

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
    std::uint32_t face = 0;
    for (const Mesh& mesh : node.model->lods.front().meshes) {
        for (std::size_t own = 0; own < mesh.triangleCount(); ++own, ++face) {
            Triangle corners = mesh.triangle(own);
            for (Vector3& corner : corners) {
                corner = node.transform * corner;
            }
            const Vector3 centre = (corners[0] + corners[1] + corners[2]) / 3;
            const std::optional<Vector2> pixel = editor.camera.pixelOf(centre);
            if (pixel && rectangle.contains(*pixel) && (!colors || (*colors)[face].a > 0) &&
                (!stage.settings.section || stage.settings.section->keeps(centre)) &&
                (!frontsOnly || areaNormalOf(corners).dot(editor.camera.rayThrough(*pixel).direction) < 0)) {
                faces.push_back(last.part == lastFace ? Handle{last.kind, last.key, face}
                                                      : editor.document().facePart(node.object, face));
            }
        }
    }
}

} // namespace

bool isFaceKind(const Kind& kind) {
    return kind.ownerKind && kind.flippable && !kind.selectable;
}

void selectFaceByClick(Editor& editor, const Pointer& pointer) {
    const std::optional<Pick> hit =
        editor.picker().pick(editor.camera.rayThrough(pointer.pixel, editor.stage().extent()), editor.camera,
                             [&](std::size_t node) { return !offersFaces(editor, node); });
    std::vector<Handle> faces = keptFaces(editor, pointer);
    if (const Handle face = hit ? editor.document().facePart(hit->object, hit->face) : Handle();
        face && std::erase(faces, face) == 0) {
        faces.push_back(face);
    }
    editor.select(std::move(faces));
}

void selectFacesByBox(Editor& editor, const Vector2& corner, const Pointer& pointer) {
    const Eigen::AlignedBox2f rectangle(corner.cwiseMin(pointer.pixel), corner.cwiseMax(pointer.pixel));
    std::vector<Handle> faces = keptFaces(editor, pointer);
    for (std::size_t node = 0; node < editor.stage().scene().nodes.size(); ++node) {
        if (editor.stage().isShown(node) && offersFaces(editor, node)) {
            addFacesIn(faces, editor, node, rectangle);
        }
    }
    editor.select(std::move(faces));
}

} // namespace trestle
