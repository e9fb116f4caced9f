#include "core/scene/model_scale.h"

#include "core/base/error.h"

#include <algorithm>

namespace trestle {

std::shared_ptr<const Model> withScaledSize(Model model, float factor) {
    expect(factor > 0, "a scale is above 0");
    const auto scale = [&](Vector3& point) {
        point *= factor;
        if (!point.allFinite()) {
            fail("at a scale of {}, the model's coordinates are too large", factor);
        }
    };
    for (Lod& lod : model.lods) {
        for (Mesh& mesh : lod.meshes) {
            std::for_each(mesh.positions.begin(), mesh.positions.end(), scale);
            std::for_each(mesh.morphDeltas.begin(), mesh.morphDeltas.end(), scale);
        }
    }
    for (Line& line : model.lines) {
        scale(line.from);
        scale(line.to);
    }
    return finishModel(std::move(model));
}

} // namespace trestle
