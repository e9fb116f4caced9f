#include "core/view/first_view.h"

#include <map>

namespace trestle {
namespace {

constexpr float fullTurn = 2 * std::numbers::pi_v<float>;

/// Corners of the shown faces, evenly by count, so that they crowd where the level has detail.
std::vector<Vector3> sampleCorners(const Stage& stage) {
    constexpr std::size_t sampleLimit = 30000;
    std::vector<const Node*> nodes;
    std::size_t triangles = 0;
    for (std::size_t index = 0; index < stage.scene().nodes.size(); ++index) {
        const Node& node = stage.scene().nodes[index];
        if (stage.isShown(index) && !stage.scene().layers[node.layer].aid && node.shell != Shell::Sky &&
            !stage.state(index).bounds.isEmpty() && !node.model->lods.empty()) {
            nodes.push_back(&node);
            triangles += node.model->lods[0].triangleCount();
        }
    }
    const std::size_t stride = 1 + 3 * triangles / sampleLimit;
    std::vector<Vector3> corners;
    std::size_t next = 0;
    for (const Node* node : nodes) {
        for (const Mesh& mesh : node->model->lods[0].meshes) {
            for (; next < mesh.indices.size(); next += stride) {
                corners.push_back(node->transform * mesh.positions[mesh.indices[next]]);
            }
            next -= mesh.indices.size();
        }
    }
    return corners;
}

/// Around the spawns, or else at the median of the corners.
Box heartOf(const Scene& scene, std::vector<Vector3> corners) {
    Box heart;
    for (const Vector3& spawn : scene.spawns) {
        heart.extend(spawn);
    }
    if (!heart.isEmpty()) {
        return heart;
    }
    Vector3 median;
    for (int axis = 0; axis < 3; ++axis) {
        const auto middle = corners.begin() + std::ssize(corners) / 2;
        std::ranges::nth_element(corners, middle, {}, [axis](const Vector3& corner) { return corner[axis]; });
        median[axis] = (*middle)[axis];
    }
    return Box(median);
}

/// Fewer corners than this are too few to be the level.
constexpr std::size_t leastCorners = 300;

/// How far from the heart the playable part goes. What lies beyond a wide gap is a backdrop, and the last
/// few corners before that belong to ground that runs on to the horizon.
float playableReach(const std::vector<Vector3>& corners, const Box& heart) {
    constexpr float wideGap = 3;
    constexpr float worthCutting = 1.6F;
    constexpr float allowance = 1.25F;
    std::vector<float> radii;
    const float heartRadius = heart.sizes().norm() / 2;
    std::ranges::transform(corners, std::back_inserter(radii), [&](const Vector3& corner) {
        return heartRadius + heart.exteriorDistance(corner);
    });
    std::ranges::sort(radii);
    std::size_t count = std::max(leastCorners, radii.size() / 10);
    while (count < radii.size() && radii[count] <= wideGap * radii[count - 1]) {
        ++count;
    }
    const float most = radii[std::max(leastCorners, count * 9 / 10) - 1];
    // Cutting off a little would only crop the level's own corners.
    return radii[count - 1] <= worthCutting * most ? radii[count - 1] + 1 - heartRadius
                                                   : allowance * most - heartRadius;
}

std::vector<Vector3> someOf(const std::vector<Vector3>& all, std::size_t limit) {
    std::vector<Vector3> some(std::min(limit, all.size()));
    for (std::size_t index = 0; index < some.size(); ++index) {
        some[index] = all[index * all.size() / some.size()];
    }
    return some;
}

/// Judges cameras by casting rays at what is shown.
class ViewFinder {
public:
    ViewFinder(const Stage& stage, Picker& picker, const Camera& camera)
        : stage_(stage), picker_(picker), camera_(camera), playable_(playablePoints(stage)) {}

    Camera framedFrom(float yaw, float pitch) const {
        Camera camera = camera_;
        camera.yaw = yaw;
        camera.pitch = pitch;
        camera.frame(playable_);
        return camera;
    }

    /// The usual view, unless another shows many more spawns. Unset if none shows any.
    std::optional<Camera> bestFromOutside() {
        constexpr float steepPitch = -1.1F;
        const std::vector<Vector3> spawns = someSpawns(24);
        std::optional<Camera> best;
        std::ptrdiff_t bestCount = 0;
        for (int quarter = 0; quarter < 4; ++quarter) {
            for (const float pitch : {Camera().pitch, steepPitch}) {
                const Camera camera =
                    framedFrom(Camera().yaw + fullTurn * static_cast<float>(quarter) / 4, pitch);
                const std::ptrdiff_t count = countSeen(camera, spawns);
                if (2 * count > 3 * bestCount) {
                    best = camera;
                    bestCount = count;
                }
                if (3 * bestCount >= 2 * std::ssize(spawns)) {
                    return best;
                }
            }
        }
        return best;
    }

    Camera bestFromInside() {
        Camera best = camera_;
        float bestScore = -1;
        std::vector<Vector3> landmarks = someOf(sampleCorners(stage_), 150);
        std::ranges::copy(someSpawns(24), std::back_inserter(landmarks));
        for (const Vector3& spawn : someSpawns(4)) {
            for (const Camera& camera : camerasAround(spawn)) {
                const auto seen = static_cast<float>(1 + countSeen(camera, landmarks));
                if (const float score = seen * entropyOf(camera); score > bestScore) {
                    best = camera;
                    bestScore = score;
                }
            }
        }
        return best;
    }

private:
    std::vector<Vector3> someSpawns(std::size_t limit) const { return someOf(stage_.scene().spawns, limit); }

    /// A point on a face counts as in front of it.
    std::ptrdiff_t countSeen(const Camera& camera, const std::vector<Vector3>& points) {
        return std::ranges::count_if(points, [&](const Vector3& point) {
            const std::optional<Vector2> pixel = camera.pixelOf(point);
            const Vector3 line = point - camera.position;
            return pixel && Eigen::AlignedBox2f(Vector2::Zero(), camera.viewSize).contains(*pixel) &&
                   freeDistance({camera.position, line.normalized()}) >= line.norm() - 1;
        });
    }

    /// From the spawn they rise and then back away, as far as the walls allow or part of the way, and look
    /// back.
    std::vector<Camera> camerasAround(const Vector3& spawn) {
        constexpr int headings = 8;
        const Vector3 up = Vector3::Unit(camera_.upAxis);
        std::vector<Camera> cameras;
        for (int heading = 0; heading < headings; ++heading) {
            Camera camera = framedFrom(Camera().yaw + fullTurn * static_cast<float>(heading) / headings, 0);
            const Vector3 away = -camera.forward();
            const float farthest = camera.focusDistance;
            const auto roomFrom = [&](const Vector3& start, const Vector3& direction) {
                return std::min(farthest, 0.9F * freeDistance({start, direction}));
            };
            const float headroom = roomFrom(spawn, up);
            for (const float rise : {headroom, headroom / 3, headroom / 9}) {
                const float room = roomFrom(spawn + rise * up, away);
                for (const float back : {room, room / 3}) {
                    camera.position = spawn + rise * up + back * away;
                    camera.focusDistance = std::max(std::hypot(rise, back), 8 * stage_.scene().gridStep);
                    for (const float pitch : {-std::min(std::atan2(rise, back), 0.9F), Camera().pitch}) {
                        camera.pitch = pitch;
                        cameras.push_back(camera);
                    }
                }
            }
        }
        return cameras;
    }

    std::optional<Pick> cast(const Ray& ray) {
        const Scene& scene = stage_.scene();
        return picker_.pick(ray, camera_,
                            [&](std::size_t node) { return scene.layers[scene.nodes[node].layer].aid; });
    }

    float freeDistance(const Ray& ray) {
        const std::optional<Pick> hit = cast(ray);
        return hit ? hit->distance : std::numeric_limits<float>::infinity();
    }

    /// Viewpoint entropy: high where many faces share the picture, and 0 in front of one wall.
    float entropyOf(const Camera& camera) {
        constexpr int columns = 14;
        constexpr int rows = 10;
        std::map<std::pair<std::size_t, std::uint32_t>, float> shares;
        for (int row = 0; row < rows; ++row) {
            for (int column = 0; column < columns; ++column) {
                const Vector2 place((static_cast<float>(column) + 0.5F) / columns,
                                    (static_cast<float>(row) + 0.5F) / rows);
                if (const std::optional<Pick> hit =
                        cast(camera.rayThrough(place.cwiseProduct(camera.viewSize)))) {
                    shares[{hit->node, hit->face}] += 1.0F / (columns * rows);
                }
            }
        }
        float entropy = 0;
        for (const auto& [face, share] : shares) {
            entropy -= share * std::log(share);
        }
        return entropy;
    }

    const Stage& stage_;
    Picker& picker_;
    Camera camera_;
    std::vector<Vector3> playable_;
};

} // namespace

std::vector<Vector3> playablePoints(const Stage& stage) {
    const Scene& scene = stage.scene();
    std::vector<Vector3> corners = scene.hasFarScenery ? sampleCorners(stage) : std::vector<Vector3>();
    if (corners.size() < leastCorners) {
        return stage.shownPoints();
    }
    const Box heart = heartOf(scene, corners);
    const float reach = playableReach(corners, heart);
    if (std::erase_if(corners,
                      [&](const Vector3& corner) { return heart.exteriorDistance(corner) > reach; }) == 0) {
        return stage.shownPoints();
    }
    corners.insert(corners.end(), scene.spawns.begin(), scene.spawns.end());
    return corners;
}

Camera firstView(const Stage& stage, Picker& picker, Camera camera) {
    camera.orthographic = false;
    ViewFinder finder(stage, picker, camera);
    if (stage.scene().spawns.empty()) {
        return finder.framedFrom(Camera().yaw, Camera().pitch);
    }
    const std::optional<Camera> outside = finder.bestFromOutside();
    return outside ? *outside : finder.bestFromInside();
}

} // namespace trestle
