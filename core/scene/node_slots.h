#pragma once

#include "core/scene/scene.h"

#include <span>

// A node never moves in its scene. Games ask for it by a group of their choice, such as a layer, and a number
// within that.
namespace trestle {

/// Gives them places behind all other nodes on first use, which outdates references to nodes.
std::span<Node> slotsOf(Scene& scene, std::size_t group, std::size_t number, std::size_t count);

inline Node& slotOf(Scene& scene, std::size_t group, std::size_t number) {
    return slotsOf(scene, group, number, 1).front();
}

/// Calls `update` once for the node of each number, on every core.
void updateSlots(Scene& scene, std::size_t group, std::vector<std::size_t> numbers,
                 const std::function<void(Node&, std::size_t number)>& update);
/// The same for the objects of a kind, by key. No group of a game's shares their slots.
void updateKindSlots(Scene& scene, std::uint32_t kind, std::vector<std::size_t> keys,
                     const std::function<void(Node&, std::size_t key)>& update);

/// The numbers from 0 up to `count`.
std::vector<std::size_t> allSlots(std::size_t count);

} // namespace trestle
