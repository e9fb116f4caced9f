#pragma once

#include "core/view/view_settings.h"

#include <span>

// What of a node is drawn from where.
namespace trestle {

struct Detail {
    int lod = 0;
    float morph = 0;

    bool operator==(const Detail&) const = default;
};

/// By Node::lodDepths, from the depth of the sphere's centre.
Detail detailBetween(std::span<const float> lodDepths, float depth);
Detail detailAtDepth(const LodDistances& distances, float depth);
/// In whichever form the node has them; empty if it has none.
std::vector<float> lodDepthsOf(const Node& node);

class Frustum {
public:
    explicit Frustum(const Camera& camera);
    /// May also hold for a box that lies just outside a corner.
    bool touches(const Box& box) const;

private:
    std::array<Eigen::Vector4f, 4> sides_;
};

class Stage;

/// The step count, a power of two, that keeps the nearest patches in view smooth without passing a budget of
/// triangles. It is one for the whole level, so that no two surfaces can part.
int stepsForView(const Stage& stage, const Camera& camera);

/// Applies the view settings for one camera.
class DetailChooser {
public:
    DetailChooser(const Stage& stage, const Camera& camera);

    /// Empty if the settings leave the node out. A node that lacks a LOD gets its last.
    std::optional<Detail> detailOf(const Node& node, const Box& bounds) const;
    /// Of the camera's cell. Empty in no cell, and unless the game view or the occlusion view is on.
    const std::optional<Visibility>& visibility() const { return visibility_; }
    bool isOccluded(const Node& node) const;

private:
    /// Scenery without LODs, which the game no longer draws and which has shrunk to a few pixels.
    bool isSpeck(const Node& node, float depth) const;

    const ViewSettings& settings_;
    Camera camera_;
    Vector3 forward_;
    std::optional<Frustum> frozenFrustum_;
    std::optional<Visibility> visibility_;
};

} // namespace trestle
