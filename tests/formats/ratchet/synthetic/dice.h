#pragma once

#include <random>

namespace trestle::ratchet {

/// Seeded numbers that do not depend on the standard library, as its distributions do.
class Dice {
public:
    explicit Dice(std::uint32_t seed) : engine_(seed) {}

    int below(int end) { return static_cast<int>(engine_() % end); }
    float between(float low, float high) {
        return low + (high - low) * static_cast<float>(below(1 << 24)) / (1 << 24);
    }

private:
    std::mt19937 engine_;
};

} // namespace trestle::ratchet
