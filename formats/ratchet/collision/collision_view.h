#pragma once

#include "core/document/inspection.h"
#include "formats/ratchet/collision/collision_state.h"

// What is seen of the collision, and what a ray meets in it.
namespace trestle::ratchet {

/// "0 water", "12".
std::string surfaceName(int surface);
/// For a surface from 0 to 31.
Color surfaceColor(int surface);

/// The block's live faces in the world, a mesh for each surface type. Null if it has none.
std::shared_ptr<const Model> collisionModel(const CollisionState& collision, std::uint32_t block);
/// The part that each triangle of that model belongs to.
std::vector<std::uint32_t> partsOfTriangles(const CollisionState& collision, std::uint32_t block);

void addFaceToOverlay(Overlay& overlay, const CollisionFace& face, Color color);

struct FaceHit {
    FaceRef face;
    float distance = 0;
    Vector3 normal;
};

/// From either side; where two faces coincide, the one that looks at the ray.
std::optional<FaceHit> firstFaceOn(const CollisionState& collision, const Ray& ray);

} // namespace trestle::ratchet
