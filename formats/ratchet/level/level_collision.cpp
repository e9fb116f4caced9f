#include "formats/ratchet/level/level_collision.h"

#include "core/scene/node_slots.h"
#include "formats/ratchet/collision/collision_view.h"
#include "formats/ratchet/tables/handles.h"

namespace trestle::ratchet {
namespace {

std::shared_ptr<const Model> solidModelOf(const ClassTable& classes, std::int32_t number) {
    const auto model = classes.decoded(number) != nullptr ? classes.find(number)->model() : nullptr;
    return model != placeholderModel() ? model : nullptr;
}

} // namespace

CollisionSource collisionSourceOf(const std::shared_ptr<const OpenedLevel>& level) {
    CollisionSource source{.owner = level,
                           .ties = level->shownGameplay().ties,
                           .sideFile = &level->ownershipFile,
                           .chunkPlanes = level->shownGameplay().chunkPlanes};
    std::ranges::transform(level->chunks, source.chunks.begin(), &SharedBytes::view);
    try {
        if (const auto block = level->core.block(CoreBlock::Collision, "collision")) {
            source.block = block->bytes();
        }
    } catch (const Error& error) {
        source.failure = error.what();
    }
    for (const auto& [number, asset] : level->core.classes) {
        if (asset->decoded) {
            source.classes.emplace(number, &*asset->decoded);
        }
    }
    return source;
}

void followEdit(LevelState& state, const TieEdit& edit) {
    followTies(state.collision(), edit, state.ties(),
               [&](std::int32_t number) { return solidModelOf(state.classes(), number); });
}

void renewCollisionOfClass(LevelState& state, std::int32_t number) {
    if (const std::shared_ptr<const Model> model = solidModelOf(state.classes(), number)) {
        renewClassFaces(state.collision(), state.ties(), number, *model);
    }
}

void updateCollisionNodes(Scene& scene, const LevelState& state, const LevelState* shown) {
    const CollisionState& collision = state.collision();
    const std::vector<std::size_t> blocks = shown != nullptr
                                                ? collision.blocksLookingOtherThan(shown->collision())
                                                : allSlots(collision.blockCount());
    updateSlots(scene, collisionLayer, blocks, [&](Node& node, std::size_t block) {
        const auto model = block < collision.blockCount() ? collisionModel(collision, block) : nullptr;
        node = {};
        if (model) {
            node = {.object = rowHandle(collisionKind, block),
                    .layer = collisionLayer,
                    .model = model,
                    .sphere = {model->bounds.center(), model->bounds.sizes().norm() / 2}};
        }
    });
}

} // namespace trestle::ratchet
