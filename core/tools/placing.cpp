#include "core/tools/placing.h"

#include "core/base/orientation.h"
#include "core/document/object_id.h"
#include "core/tools/gizmo.h"

namespace trestle {

Placer::Placer(Editor& editor, const ToolSettings& settings) : editor_(editor), settings_(settings) {
    drawLots();
}

void Placer::place(Handle placedClass, const SurfacePoint& point) {
    const Document& document = *editor_.history().current();
    EditDraft draft(document);
    const std::vector<Handle> created = draft.add(Place{placedClass, point.position});
    if (const Eigen::Matrix3d linear = linearAt(point); linear != Eigen::Matrix3d::Identity()) {
        draft.add(Transform{created, aboutPivot(linear, point.position.cast<double>())});
    }
    editor_.perform({"Place " + idOf(document, placedClass), draft.edits()});
    drawLots();
}

Overlay Placer::preview(Handle placedClass, const SurfacePoint& point) const {
    constexpr std::size_t faceLimit = 5000;
    Overlay overlay;
    const std::optional<Node> node = editor_.document().classNode(placedClass);
    if (!node || !node->model || node->model->lods.empty()) {
        return overlay;
    }
    const Affine transform = Eigen::Translation3f(point.position) *
                             Affine(Matrix3(linearAt(point).cast<float>())) * node->transform;
    overlay.addBox(node->model->bounds, transform, toolColor);
    if (const Lod& lod = node->model->lods.front(); lod.triangleCount() <= faceLimit) {
        for (const Mesh& mesh : lod.meshes) {
            for (std::size_t face = 0; face < mesh.triangleCount(); ++face) {
                const Triangle corners = mesh.triangle(face, 0);
                overlay.faces.push_back(
                    {{transform * corners[0], transform * corners[1], transform * corners[2]},
                     {toolColor.r, toolColor.g, toolColor.b, 50}});
            }
        }
    }
    return overlay;
}

Eigen::Matrix3d Placer::linearAt(const SurfacePoint& point) const {
    const Eigen::Vector3d up = Eigen::Vector3d::Unit(editor_.camera.upAxis);
    Eigen::Matrix3d linear = rotationFromDegrees(up * (settings_.randomTurn ? nextDegrees_ : 0));
    if (settings_.alignsToSurface) {
        const Eigen::Vector3d normal = point.normal.cast<double>();
        const Eigen::Vector3d hinge = up.cross(normal);
        // Under a ceiling, any horizontal hinge will do.
        const Eigen::AngleAxisd tilt(std::atan2(hinge.norm(), up.dot(normal)),
                                     hinge.norm() > 1e-9 ? hinge.normalized() : Eigen::Vector3d::UnitX());
        linear = tilt.toRotationMatrix() * linear;
    }
    return linear * (settings_.randomScale ? nextScale_ : 1);
}

void Placer::drawLots() {
    nextDegrees_ = std::uniform_real_distribution(0.0, 360.0)(random_);
    nextScale_ = std::pow(largestScale, std::uniform_real_distribution(-1.0, 1.0)(random_));
}

void pasteAt(Editor& editor, const std::string& name, const std::vector<Edit>& inserts,
             const Vector3& point) {
    EditDraft draft(*editor.history().current());
    std::vector<Handle> pasted;
    for (const Edit& edit : inserts) {
        std::ranges::copy(draft.add(edit), std::back_inserter(pasted));
    }
    const Document& document = draft.document();
    std::erase_if(pasted, [&](Handle object) {
        return !document.contains(object) || !kindOf(document, object).transformable;
    });
    // As in a drop to the ground, a placement stands on its origin, and anything else on its lowest point.
    Box feet;
    std::vector<Handle> shapes;
    for (const Handle object : pasted) {
        if (kindOf(document, object).classKind) {
            feet.extend(document.frame(object).value_or(Affine::Identity()).translation());
        } else {
            shapes.push_back(object);
        }
    }
    if (!shapes.empty()) {
        editor.preview(inserts);
        feet.extend(editor.stage().boundsOf(shapes));
        editor.cancelPreview();
    }
    if (feet.isEmpty()) {
        fail("The clipboard contains nothing that has a place in the level");
    }
    Vector3 foot = feet.center();
    foot[editor.camera.upAxis] = feet.min()[editor.camera.upAxis];
    draft.add(Transform{pasted, translationBy(point.cast<double>() - foot.cast<double>())});
    editor.perform({name, draft.edits()});
}

} // namespace trestle
