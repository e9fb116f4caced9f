#pragma once

#include <cstdint>
#include <iterator>
#include <random>

namespace trestle::test {

/// Random choices that are the same with every standard library.
class Dice {
public:
    explicit Dice(std::uint32_t seed) : engine_(seed) {}

    std::size_t below(std::size_t end) { return end == 0 ? 0 : engine_() % end; }
    bool oneIn(std::size_t chances) { return below(chances) == 0; }
    float between(float low, float high) {
        return low + (high - low) * static_cast<float>(below(4097)) / 4096;
    }

    /// Of a list that is not empty.
    template <typename Items>
    auto pick(const Items& items) {
        return items[below(std::size(items))];
    }

private:
    std::mt19937 engine_;
};

} // namespace trestle::test
