#pragma once

#include "core/view/face_tree.h"
#include "core/view/stage.h"

#include <map>

namespace trestle {

struct Pick {
    /// Null for scenery that cannot be selected.
    Handle object;
    /// Its place in the scene, and the face of its model.
    std::size_t node = 0;
    std::uint32_t face = 0;
    float distance = 0;
    Vector3 point = Vector3::Zero();
    /// Of the face, in the world.
    Triangle corners = {Vector3::Zero(), Vector3::Zero(), Vector3::Zero()};
};

/// Finds what is seen along a ray: the LODs that are drawn, less what is hidden, culled, filtered or cut
/// away.
class Picker {
public:
    explicit Picker(const Stage& stage) : stage_(stage) {}

    /// `skip` excludes nodes, by their place in the scene.
    std::optional<Pick> pick(const Ray& ray, const Camera& camera,
                             const std::function<bool(std::size_t)>& skip = {});
    /// Finds what would stop a falling object: all that pick() meets, and hidden collision other than the
    /// sky.
    std::optional<Pick> pickSolid(const Ray& ray, const Camera& camera,
                                  const std::function<bool(std::size_t)>& skip = {});
    /// While it is held, the picker does not look for nodes that have moved, and may miss them. For a drag
    /// that picks among the others at each step.
    void hold(bool held);

private:
    enum class Target { Seen, Solid };

    struct ModelTrees {
        std::shared_ptr<const Model> model;
        std::map<int, FaceTree> byLod;
    };

    void refresh();
    const FaceTree& facesOf(const std::shared_ptr<const Model>& model, int lod);
    bool isTarget(std::size_t node, Target target) const;
    std::optional<Pick> search(const Ray& ray, const Camera& camera,
                               const std::function<bool(std::size_t)>& skip, Target target);
    std::optional<Pick> pickFaces(std::size_t node, int lod, float morph, const Ray& ray, float reach,
                                  Target target);

    const Stage& stage_;
    std::uint64_t revision_ = 0;
    BoxTree nodes_;
    std::vector<Box> treeBounds_;
    /// Nodes that have left their place in the tree, and are tried one by one.
    std::vector<std::uint32_t> strays_;
    std::map<const Model*, ModelTrees> models_;
    bool held_ = false;
};

} // namespace trestle
