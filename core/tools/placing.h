#pragma once

#include "core/tools/surface_point.h"
#include "core/tools/tool_settings.h"

#include <random>

// Puts new objects on a surface.
namespace trestle {

/// Places a class click after click, turned, scaled and tilted as the settings say.
class Placer {
public:
    /// A random scale is between this and its inverse.
    static constexpr double largestScale = 1.25;

    Placer(Editor& editor, const ToolSettings& settings);

    /// One undo step. Throws an Error if the level refuses it.
    void place(Handle placedClass, const SurfacePoint& point);
    /// What place() would make.
    Overlay preview(Handle placedClass, const SurfacePoint& point) const;

private:
    Eigen::Matrix3d linearAt(const SurfacePoint& point) const;
    void drawLots();

    Editor& editor_;
    const ToolSettings& settings_;
    std::mt19937 random_{std::random_device()()};
    /// Chosen before the click, so that the preview is true.
    double nextDegrees_ = 0;
    double nextScale_ = 1;
};

/// Performs the edits of a paste, and stands what they create on the point, as one undo step. Throws an Error
/// if the level refuses them.
void pasteAt(Editor& editor, const std::string& name, const std::vector<Edit>& inserts, const Vector3& point);

} // namespace trestle
