#include "core/scene/node_slots.h"

#include "core/base/parallel.h"

#include <algorithm>
#include <numeric>

namespace trestle {

std::span<Node> slotsOf(Scene& scene, std::size_t group, std::size_t number, std::size_t count) {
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

void updateSlots(Scene& scene, std::size_t group, std::vector<std::size_t> numbers,
                 const std::function<void(Node&, std::size_t number)>& update) {
    std::ranges::sort(numbers);
    numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
    for (const std::size_t number : numbers) {
        slotOf(scene, group, number);
    }
    parallelFor(numbers.size(),
                [&](std::size_t job) { update(slotOf(scene, group, numbers[job]), numbers[job]); });
}

std::vector<std::size_t> allSlots(std::size_t count) {
    std::vector<std::size_t> numbers(count);
    std::iota(numbers.begin(), numbers.end(), 0);
    return numbers;
}

} // namespace trestle
