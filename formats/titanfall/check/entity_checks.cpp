#include "formats/titanfall/check/entity_checks.h"

#include "core/base/text.h"
#include "formats/titanfall/codec/contents.h"
#include "formats/titanfall/map/spawns.h"
#include "formats/titanfall/probe/exact_search.h"

namespace trestle::titanfall {
namespace {

/// The upright line through the middle of a spawn's hull. It starts a step above the feet, since mappers
/// sink spawns a little into the ground, and the game lifts players out of that.
struct Spine {
    Spine(const Vector3& origin, const Box& hull)
        : ray{origin + stepHeight * Vector3::UnitZ(), Vector3::UnitZ()},
          length(hull.max().z() - 2 * stepHeight),
          clipBit(hull.max().z() > 100 ? titanClipBit : playerClipBit) {}

    bool isStoppedBy(const Filing& filing) const {
        const std::uint32_t contents = filing.contents.value_or(0);
        return isSolid(contents) || (contents & clipBit) != 0;
    }

    static constexpr float stepHeight = 18;
    Ray ray;
    float length;
    std::uint32_t clipBit;
};

/// The id of a shape that is in the way; empty if there is none.
std::string shapeAround(const MapState& state, const Collision& collision, const Spine& spine) {
    std::string found;
    brushTreeOf(state, collision).along(spine.ray, spine.length, [&](std::uint32_t key) {
        const MapBrush& brush = state.brushes()[key];
        const std::optional<BrushHit> hit = meetBrush(state, key, spine.ray);
        if (spine.isStoppedBy(brush.filing) &&
            ((hit && hit->entry.distance < spine.length) ||
             isInsideBrush(brush.stored.shape, state.placementOfBrush(key).inverse() * spine.ray.origin))) {
            found = fmt::format("brush/{}", state.brushes().numberOf(key));
        }
    });
    indexOf(state, collision)
        .along(spine.ray, spine.length, [&](std::uint32_t header, const TriangleIndex::Entry& entry) {
            const Filing& filing = state.header(state.keyOf(header)).filing;
            const Triangle& corners = entry.corners;
            for (const Triangle& side : {corners, Triangle{corners[0], corners[2], corners[1]}}) {
                if (meetFromFront(spine.ray, side).value_or(spine.length) < spine.length &&
                    spine.isStoppedBy(filing) && !state.opened().isTrigger(filing.model)) {
                    found = fmt::format("tricoll/{}", header);
                }
            }
        });
    return found;
}

} // namespace

std::vector<Problem> checkEntities(const MapState& state, const Collision& collision) {
    const EntityTable& entities = state.entities;
    std::vector<Problem> problems;
    const auto warn = [&](std::uint32_t key, const char* rule, std::string message) {
        problems.push_back(
            {Problem::Severity::Warning, handleOf(kind::entity, key), rule, std::move(message)});
    };
    for (const EntityTable::Link& link : entities.links()) {
        if (const auto& pair = entities[link.from].entity.pairs[link.pair]; !link.to) {
            warn(link.from, "entity-link",
                 fmt::format("its {} is {}, and no entity has that link_guid", printable(pair.first),
                             printable(pair.second)));
        }
    }
    const auto models = static_cast<std::int64_t>(collision.lumps.count(lump::models));
    for (const std::uint32_t key : entities.existingRows()) {
        const Entity& entity = entities[key].entity;
        if (const std::int64_t model = brushModelOf(entity).value_or(0);
            model < 0 || (model > 0 && model >= models)) {
            warn(key, "entity-model",
                 fmt::format("its brush model is {}, and the map has {}", printable(entity.value("model")),
                             models <= 1 ? "none but the world" : fmt::format("only *1 to *{}", models - 1)));
        }
        const std::optional<Box> hull = spawnHullOf(entity);
        const std::optional<Vector3> origin = hull ? entity.vector("origin") : std::nullopt;
        if (const std::string shape =
                hull && origin ? shapeAround(state, collision, Spine(*origin, *hull)) : "";
            !shape.empty()) {
            warn(key, "spawn-in-solid", fmt::format("this spawn is inside solid collision, {}", shape));
        }
    }
    return problems;
}

} // namespace trestle::titanfall
