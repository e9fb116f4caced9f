#include "core/view/clear_view.h"

#include "core/document/object_id.h"

namespace trestle {
namespace {

/// Tells how well a camera sees some objects.
class LineOfSight {
public:
    LineOfSight(std::span<const Handle> objects, const Stage& stage, Picker& picker)
        : stage_(stage), picker_(picker), objects_(objects.begin(), objects.end()),
          framed_(stage.pointsOf(objects)) {
        std::ranges::sort(objects_);
        if (framed_.empty()) {
            return;
        }
        gatherOneSidedFaces();
        Box bounds;
        for (const Vector3& point : framed_) {
            bounds.extend(point);
        }
        if (kindOf(*stage.snapshot(), objects.back()).ownerKind) {
            // One face or corner says little without what lies around it.
            const float margin = std::max(bounds.sizes().maxCoeff() / 12, stage.scene().gridStep);
            framed_ = cornersOf({bounds.min().array() - margin, bounds.max().array() + margin});
            partBounds_ = {bounds.min().array() - margin / 8, bounds.max().array() + margin / 8};
            for (const Vector3& corner : cornersOf(bounds)) {
                targets_.emplace_back((corner + bounds.center()) / 2);
            }
            return;
        }
        constexpr std::size_t targetCount = 12;
        for (std::size_t index = 0; index < targetCount; ++index) {
            targets_.push_back(framed_[(2 * index + 1) * framed_.size() / (2 * targetCount)]);
        }
    }

    const std::vector<Vector3>& framed() const { return framed_; }

    float shareSeen(const Camera& camera) {
        const auto seen = std::ranges::count_if(targets_, [&](const Vector3& target) {
            return camera.depthOf(target) > 0 && !wallBetween(camera, target);
        });
        return shareOfFronts(camera) * static_cast<float>(seen) / static_cast<float>(targets_.size());
    }

    /// With something above and nothing below, the user would see the level's underside.
    bool isUnderGround(const Camera& camera) {
        const Vector3 up = Vector3::Unit(camera.upAxis);
        return !wallAlong(camera, -up) && wallAlong(camera, up);
    }

    /// Moved forward until no wall is left before its point of interest.
    Camera pastTheWalls(Camera camera) {
        constexpr int wallLimit = 12;
        for (int walls = 0; walls < wallLimit; ++walls) {
            const std::optional<float> wall = wallBetween(camera, camera.focus());
            if (!wall) {
                break;
            }
            // Far enough that the wall's edges are out of the picture.
            const float step = *wall + (camera.focusDistance - *wall) / 10;
            camera.position += step * camera.forward();
            camera.focusDistance -= step;
        }
        return camera;
    }

private:
    void gatherOneSidedFaces() {
        constexpr std::size_t faceLimit = 20000;
        const Document& document = *stage_.snapshot();
        const Handle owner = ownerOf(document, objects_.back());
        const auto node = std::ranges::find(stage_.scene().nodes, owner, &Node::object);
        if (objects_.size() > 1 || node == stage_.scene().nodes.end() || !node->model ||
            node->model->lods.empty() || !stage_.scene().layers[node->layer].oneSided) {
            return;
        }
        Box near;
        for (const Vector3& point : framed_) {
            near.extend(point);
        }
        for (const Mesh& mesh : node->model->lods.front().meshes) {
            for (std::size_t face = 0; face < mesh.triangleCount() && faces_.size() < faceLimit; ++face) {
                const Triangle own = mesh.triangle(face);
                const Triangle placed{node->transform * own[0], node->transform * own[1],
                                      node->transform * own[2]};
                if (near.exteriorDistance((placed[0] + placed[1] + placed[2]) / 3) < 0.01F) {
                    faces_.push_back(placed);
                }
            }
        }
    }

    /// 1 unless the camera sees mostly backs, which are not drawn. A closed shape shows about half its area.
    float shareOfFronts(const Camera& camera) const {
        float fronts = 0;
        float all = 0;
        for (const Triangle& face : faces_) {
            const float seen = areaNormalOf(face).dot((camera.position - face[0]).normalized());
            fronts += std::max(seen, 0.0F);
            all += std::abs(seen);
        }
        return all > 0 ? std::clamp(fronts / all / 0.4F, 0.1F, 1.0F) : 1;
    }

    std::optional<Pick> wallAlong(const Camera& camera, const Vector3& direction) {
        return picker_.pick({camera.position, direction}, camera, [&](std::size_t index) {
            const Node& node = stage_.scene().nodes[index];
            const Layer& layer = stage_.scene().layers[node.layer];
            return layer.aid || layer.translucent || isOrLiesBelow(*stage_.snapshot(), node.object, objects_);
        });
    }

    std::optional<float> wallBetween(const Camera& camera, const Vector3& target) {
        const Vector3 line = target - camera.position;
        const std::optional<Pick> hit = wallAlong(camera, line.normalized());
        return hit && hit->distance < 0.99F * line.norm() && !partBounds_.contains(hit->point)
                   ? std::optional(hit->distance)
                   : std::nullopt;
    }

    const Stage& stage_;
    Picker& picker_;
    /// Sorted.
    std::vector<Handle> objects_;
    std::vector<Vector3> framed_;
    std::vector<Vector3> targets_;
    /// Of a single object that is drawn from the front only.
    std::vector<Triangle> faces_;
    /// What lies in it is the part itself.
    Box partBounds_;
};

} // namespace

std::optional<Camera> clearViewOf(std::span<const Handle> objects, const Stage& stage, Picker& picker,
                                  const Camera& camera) {
    LineOfSight sight(objects, stage, picker);
    if (sight.framed().empty()) {
        return std::nullopt;
    }
    Camera best = camera;
    best.frame(sight.framed());
    // Turning would end a flat view.
    float bestScore = camera.orthographic ? 1 : sight.shareSeen(best);
    constexpr float goodEnough = 0.65F;
    for (const int eighths : {0, 1, -1, 2, -2, 3, -3, 4}) {
        for (const float pitch : {camera.pitch, Camera().pitch, -1.2F, -0.1F, 0.7F}) {
            if (bestScore >= goodEnough) {
                return best;
            }
            Camera turned = camera;
            turned.yaw += static_cast<float>(eighths) * std::numbers::pi_v<float> / 4;
            turned.pitch = pitch;
            turned.frame(sight.framed());
            const Camera nearer = sight.pastTheWalls(turned);
            // A view loses by cropping the objects, and a little by turning away from the user's direction.
            const float score = sight.shareSeen(nearer) * (sight.isUnderGround(nearer) ? 0.2F : 1) *
                                std::sqrt(nearer.focusDistance / turned.focusDistance) *
                                (0.97F - 0.02F * static_cast<float>(std::abs(eighths)));
            if (score > bestScore) {
                best = nearer;
                bestScore = score;
            }
        }
    }
    return best;
}

} // namespace trestle
