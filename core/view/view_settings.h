#pragma once

#include "core/scene/scene.h"
#include "core/view/camera.h"

namespace trestle {

/// Cuts away all that lies beyond `offset` along an axis, or before it.
struct SectionPlane {
    int axis = 2;
    float offset = 0;
    bool flipped = false;

    /// Positive on the side that stays.
    Eigen::Vector4f equation() const {
        Eigen::Vector4f plane(0, 0, 0, offset);
        plane[axis] = -1;
        return flipped ? -plane : plane;
    }
    bool keeps(const Vector3& point) const { return equation().dot(point.homogeneous()) >= 0; }
};

constexpr int stepLimit = 32;

struct ViewSettings {
    /// Empty: each placement takes the LOD and morph factor that the game would give it.
    std::optional<int> lod;
    /// Along a side of a curved patch. Empty: by the size of the patches on screen.
    std::optional<int> steps;
    /// Of a fixed LOD or step count.
    float morph = 0;
    /// Leave out what the game leaves out.
    bool gameView = false;
    bool fog = true;
    /// Mark what the visibility grid hides from the camera's cell.
    bool occlusionView = false;
    bool tintByLod = false;
    bool wireframe = false;
    /// By layer.
    std::vector<bool> layerShown;
    std::optional<SectionPlane> section;
    /// Chooses LODs and culls in place of the camera that draws.
    std::optional<Camera> frozenCamera;
    /// Hide the backs of the faces of one-sided layers.
    bool backfaceCulling = true;
    /// Show Shell::Tool nodes even while the rest of the shell is hidden.
    bool showsTools = false;
    bool showsLodRings = true;
    /// A class whose placements are outlined; may be null.
    Handle highlightedClass = {};
    /// What the colours given to Stage::setFaceColors() mean.
    std::vector<LegendEntry> faceLegend = {};
    /// The legend, the axes, the camera's position and the grid of a flat view.
    bool showsGuides = true;

    bool isDetailFixed() const { return lod || steps; }
};

/// Green, yellow and violet, for tints and rings.
constexpr std::array<Color, 3> lodColors{{{30, 180, 130}, {245, 230, 70}, {125, 70, 235}}};

} // namespace trestle
