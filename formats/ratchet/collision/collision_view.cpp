#include "formats/ratchet/collision/collision_view.h"

#include "core/base/color_set.h"

namespace trestle::ratchet {
namespace {

struct ShownFace {
    std::uint32_t part = 0;
    const CollisionFace* shape = nullptr;

    int surface() const { return shape->type & surfaceMask; }
};

std::vector<ShownFace> liveFacesOf(const CollisionState& collision, std::uint32_t block) {
    const OpenedCollision& opened = *collision.opened();
    const bool edited = collision.sharedEdits().blocks[block] != nullptr;
    std::vector<ShownFace> faces;
    for (std::uint32_t part = 0, count = collision.partCount(block); part < count; ++part) {
        const FaceState* edit = edited ? collision.editOf({block, part}) : nullptr;
        if (edit == nullptr) {
            faces.push_back({part, &opened.baseline().face(opened.members()[block][part])});
        } else if (edit->isLive()) {
            faces.push_back({part, &edit->world});
        }
    }
    return faces;
}

std::vector<ShownFace> facesBySurface(const CollisionState& collision, std::uint32_t block) {
    std::vector<ShownFace> faces = liveFacesOf(collision, block);
    std::ranges::stable_sort(faces, {}, &ShownFace::surface);
    return faces;
}

bool mayMeet(const Ray& ray, const Box& box) {
    const Vector3 toCentre = box.center() - ray.origin;
    return toCentre.cross(ray.direction).norm() <= box.sizes().norm() / 2 + 0.1F + 1e-5F * toCentre.norm();
}

} // namespace

std::string surfaceName(int surface) {
    if (surface == 0 || surface == plainSurface) {
        return fmt::format("{} {}", surface, surface == 0 ? "water" : "plain");
    }
    return std::to_string(surface);
}

Color surfaceColor(int surface) {
    // The two that are understood have colours to themselves.
    constexpr std::array others{hue::yellow, hue::purple, hue::green, hue::indigo};
    if (surface == 0 || surface == plainSurface) {
        return surface == 0 ? hue::blue : hue::lilac;
    }
    return others.at((surface - 1) % others.size());
}

std::shared_ptr<const Model> collisionModel(const CollisionState& collision, std::uint32_t block) {
    Lod lod;
    int surface = -1;
    for (const ShownFace& face : facesBySurface(collision, block)) {
        if (face.surface() != surface) {
            surface = face.surface();
            lod.meshes.push_back({.material = {.name = fmt::format("collision_surface_{}", surface),
                                               .color = surfaceColor(surface)}});
        }
        Mesh& mesh = lod.meshes.back();
        const auto first = static_cast<std::uint32_t>(mesh.positions.size());
        mesh.positions.insert(mesh.positions.end(), face.shape->points().data(),
                              face.shape->points().data() + face.shape->cornerCount);
        for (std::uint32_t half = 0; half + 2 < face.shape->cornerCount; ++half) {
            mesh.indices.insert(mesh.indices.end(), {first, first + half + 2, first + half + 1});
        }
    }
    if (lod.meshes.empty()) {
        return nullptr;
    }
    Model model{.name = fmt::format("collision_{}", block)};
    model.lods.push_back(std::move(lod));
    return finishModel(std::move(model));
}

std::vector<std::uint32_t> partsOfTriangles(const CollisionState& collision, std::uint32_t block) {
    std::vector<std::uint32_t> parts;
    for (const ShownFace& face : facesBySurface(collision, block)) {
        parts.insert(parts.end(), face.shape->triangleCount(), face.part);
    }
    return parts;
}

void addFaceToOverlay(Overlay& overlay, const CollisionFace& face, Color color) {
    for (int half = 0; half < face.triangleCount(); ++half) {
        overlay.faces.push_back({face.triangle(half), withAlpha(color, 70)});
    }
    for (int corner = 0; corner < face.cornerCount; ++corner) {
        overlay.lines.push_back({face.corners[corner], face.corners[(corner + 1) % face.cornerCount], color});
    }
}

std::optional<FaceHit> firstFaceOn(const CollisionState& collision, const Ray& ray) {
    constexpr float backPenalty = 1e-4F;
    std::optional<FaceHit> first;
    float least = std::numeric_limits<float>::infinity();
    for (std::uint32_t block = 0; block < collision.blockCount(); ++block) {
        if (!collision.sharedEdits().blocks[block] &&
            !mayMeet(ray, collision.opened()->baseline().regions()[block].bounds)) {
            continue;
        }
        for (const ShownFace& face : liveFacesOf(collision, block)) {
            for (int half = 0; half < face.shape->triangleCount(); ++half) {
                const std::optional<float> distance = intersect(ray, face.shape->triangle(half));
                if (!distance) {
                    continue;
                }
                const Vector3 normal = face.shape->half(half).normal();
                if (const float rank = *distance + (normal.dot(ray.direction) > 0 ? backPenalty : 0);
                    rank < least) {
                    least = rank;
                    first = {{block, face.part}, *distance, normal};
                }
            }
        }
    }
    return first;
}

} // namespace trestle::ratchet
