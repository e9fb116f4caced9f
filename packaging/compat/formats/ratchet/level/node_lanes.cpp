#include "core/scene/node_slots.h"
#include "formats/ratchet/scenery/level_scene.h"

namespace trestle::ratchet {

Node& nodeInLane(Scene& scene, const LevelState& state, NodeLane lane, std::size_t number) {
    if (lane == NodeLane::Collision) {
        return slotOf(scene, collisionLayer, number);
    }
    return lane == NodeLane::AddedTies ? slotOf(scene, tiesLayer, state.ties().openedCount() + number)
                                       : slotOf(scene, shrubsLayer, state.shrubs().openedCount() + number);
}

} // namespace trestle::ratchet
