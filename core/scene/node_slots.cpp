#include "core/scene/node_slots.h"

#include "core/base/parallel.h"

#include <algorithm>
#include <numeric>

namespace trestle {
namespace {

/// In Scene::slotStarts, a game's groups are at the even places and its kinds at the odd ones.
std::span<Node> slotsAt(Scene& scene, std::size_t group, std::size_t number, std::size_t count) {
    constexpr std::uint32_t unused = UINT32_MAX;
    if (group >= scene.slotStarts.size()) {
        scene.slotStarts.resize(group + 1);
    }
    std::vector<std::uint32_t>& starts = scene.slotStarts[group];
    if (number >= starts.size()) {
        starts.resize(number + 1, unused);
    }
    if (starts[number] == unused) {
        starts[number] = scene.nodes.size();
        scene.nodes.resize(scene.nodes.size() + count);
    }
    return std::span(scene.nodes).subspan(starts[number], count);
}

void updateSlotsAt(Scene& scene, std::size_t group, std::vector<std::size_t> numbers,
                   const std::function<void(Node&, std::size_t number)>& update) {
    std::ranges::sort(numbers);
    numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
    for (const std::size_t number : numbers) {
        slotsAt(scene, group, number, 1);
    }
    parallelFor(numbers.size(), [&](std::size_t job) {
        update(slotsAt(scene, group, numbers[job], 1).front(), numbers[job]);
    });
}

} // namespace

std::span<Node> slotsOf(Scene& scene, std::size_t group, std::size_t number, std::size_t count) {
    return slotsAt(scene, 2 * group, number, count);
}

void updateSlots(Scene& scene, std::size_t group, std::vector<std::size_t> numbers,
                 const std::function<void(Node&, std::size_t number)>& update) {
    updateSlotsAt(scene, 2 * group, std::move(numbers), update);
}

void updateKindSlots(Scene& scene, std::uint32_t kind, std::vector<std::size_t> keys,
                     const std::function<void(Node&, std::size_t key)>& update) {
    updateSlotsAt(scene, 2 * std::size_t{kind} + 1, std::move(keys), update);
}

std::vector<std::size_t> allSlots(std::size_t count) {
    std::vector<std::size_t> numbers(count);
    std::iota(numbers.begin(), numbers.end(), 0);
    return numbers;
}

} // namespace trestle
