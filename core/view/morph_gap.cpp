#include "core/view/morph_gap.h"

#include "core/view/face_tree.h"

namespace trestle {

std::vector<float> morphGaps(const Model& model, std::size_t lod) {
    std::vector<float> gaps;
    if (lod + 1 >= model.lods.size() || model.lods[lod + 1].triangleCount() == 0) {
        return gaps;
    }
    const FaceTree next(model.lods[lod + 1]);
    for (const Mesh& mesh : model.lods[lod].meshes) {
        for (std::size_t face = 0; face < mesh.triangleCount(); ++face) {
            const Triangle corners = mesh.triangle(face, 1);
            gaps.push_back(std::max({next.distanceTo(corners[0]), next.distanceTo(corners[1]),
                                     next.distanceTo(corners[2]),
                                     next.distanceTo((corners[0] + corners[1] + corners[2]) / 3)}));
        }
    }
    return gaps;
}

} // namespace trestle
