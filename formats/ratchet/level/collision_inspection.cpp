#include "formats/ratchet/level/collision_inspection.h"

#include "core/base/color_set.h"
#include "core/base/text.h"
#include "core/document/trace_marks.h"
#include "core/view/face_style.h"
#include "formats/ratchet/collision/collision_view.h"
#include "formats/ratchet/tables/handles.h"

namespace trestle::ratchet {

FaceRef refOfHandle(Handle face) {
    return {face.key, face.part};
}

Handle faceHandle(FaceRef face) {
    return {collisionFaceKind, face.block, face.part};
}

std::int32_t ownerRowOf(const LevelState& state, FaceRef ref) {
    const FaceState face = state.collision().stateOf(ref);
    return face.owner >= 0 && state.ties().exists(face.owner) && !face.leftBehind && !face.dormant
               ? face.owner
               : noOwner;
}

std::string faceCaption(const LevelState& state, Handle face) {
    return state.collision().isLive(refOfHandle(face))
               ? "surface " + surfaceName(state.collision().shapeOf(refOfHandle(face)).type & surfaceMask)
               : "deleted";
}

Handle collisionFacePart(const LevelState& state, Handle object, std::uint32_t triangle) {
    if (object.kind != collisionKind) {
        return {};
    }
    const std::vector<std::uint32_t> parts = partsOfTriangles(state.collision(), object.key);
    return triangle < parts.size() ? faceHandle({object.key, parts[triangle]}) : Handle();
}

OverlayChoice collisionOverlayChoice() {
    return {"tie-collision", "A Tie's Collision"};
}

Overlay collisionOverlay(const LevelState& state, Handle object, const OverlayOptions& options) {
    const CollisionState& collision = state.collision();
    Overlay overlay;
    if (object.kind == collisionFaceKind && collision.isLive(refOfHandle(object))) {
        addFaceToOverlay(overlay, collision.shapeOf(refOfHandle(object)), hue::white);
        overlay.explain({hue::white, "This collision face"});
    }
    if (object.kind == tieKind &&
        std::ranges::count(options.switchedOff, collisionOverlayChoice().name) == 0) {
        for (const FaceRef face : collision.followersOf(object.key)) {
            addFaceToOverlay(overlay, collision.shapeOf(face), hue::green);
        }
        if (!overlay.faces.empty()) {
            overlay.explain({hue::green, "Collision that goes with the tie"});
        }
    }
    return overlay;
}

std::vector<FaceAttribute> collisionAttributes() {
    FaceAttribute surface{"surface", "Surface type", "The physical surface type of a collision face",
                          "collision"};
    for (int value = 0; value <= surfaceMask; ++value) {
        surface.valueNames.push_back(surfaceName(value));
        surface.valueColors.push_back(surfaceColor(value));
    }
    surface.maximum = surfaceMask;
    return {
        surface,
        {"footstep", "Footstep sound", "The footstep sound of a collision face", "collision", false, 0, 3}};
}

std::vector<LegendEntry> collisionLegend() {
    std::vector<float> surfaces{plainSurface};
    for (int surface = 0; surface < plainSurface; ++surface) {
        surfaces.push_back(static_cast<float>(surface));
    }
    return legendOfValues(collisionAttributes().front(), surfaces);
}

std::vector<float> collisionValues(const LevelState& state, std::string_view attribute, const Node& node) {
    std::vector<float> values;
    if (node.object.kind == collisionKind) {
        const std::uint8_t mask = attribute == "footstep" ? footstepMask : surfaceMask;
        for (const std::uint32_t part : partsOfTriangles(state.collision(), node.object.key)) {
            const int bits = state.collision().shapeOf({node.object.key, part}).type & mask;
            values.push_back(static_cast<float>(bits >> std::countr_zero(mask)));
        }
    }
    return values;
}

Trace traceCollision(const LevelState& state, const Ray& ray) {
    if (!state.collision().damage().empty()) {
        fail("cannot read the collision: {}", state.collision().damage());
    }
    const std::optional<FaceHit> found = firstFaceOn(state.collision(), ray);
    if (!found) {
        return {};
    }
    const std::int32_t row = ownerRowOf(state, found->face);
    const Handle face = faceHandle(found->face);
    const Vector3 point = ray.at(found->distance);
    Trace trace{.hit = Trace::Hit{row != noOwner ? tieHandle(row) : rowHandle(collisionKind, face.key), face,
                                  found->distance, point, found->normal},
                .steps = {{face, faceCaption(state, face)}},
                .overlay = collisionOverlay(state, face, {})};
    if (found->normal.dot(ray.direction) > 0) {
        trace.hole = "the ray hits the back of the face, and faces are one-sided";
    }
    addProbeRay(trace.overlay, ray.origin, point);
    return trace;
}

std::vector<EditOffer> ownershipOffers(const LevelState& state, std::span<const Handle> selection) {
    const bool oneTie = std::ranges::count(selection, tieKind, &Handle::kind) == 1;
    const Handle tie = oneTie ? *std::ranges::find(selection, tieKind, &Handle::kind) : Handle();
    std::vector<Handle> others;
    std::vector<Handle> owned;
    for (const Handle face : selection) {
        if (face.kind == collisionFaceKind && state.collision().isLive(refOfHandle(face))) {
            const std::int32_t row = ownerRowOf(state, refOfHandle(face));
            if (tie && row != static_cast<std::int32_t>(tie.key)) {
                others.push_back(face);
            }
            if (row != noOwner) {
                owned.push_back(face);
            }
        }
    }
    std::vector<EditOffer> offers;
    if (!others.empty()) {
        const std::uint32_t place = state.ties().order()->places[tie.key];
        offers.push_back({fmt::format("Assign {} to tie/{}", counted(others.size(), "face"), place),
                          {SetProperty{others, "owner", place}}});
    }
    if (!owned.empty()) {
        offers.push_back({fmt::format("Detach {} from {} tie", counted(owned.size(), "face"),
                                      owned.size() == 1 ? "its" : "their"),
                          {SetProperty{owned, "owner", noOwner}}});
    }
    return offers;
}

} // namespace trestle::ratchet
