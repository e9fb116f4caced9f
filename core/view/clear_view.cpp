#include "core/view/clear_view.h"

namespace trestle {

Camera clearViewOf(std::span<const Vector3> points, const Stage& /*stage*/, Picker& /*picker*/,
                   Camera camera) {
    camera.frame(points);
    return camera;
}

} // namespace trestle
