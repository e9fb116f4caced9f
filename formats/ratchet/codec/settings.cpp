#include "formats/ratchet/codec/settings.h"

namespace trestle::ratchet {

LevelSettings readLevelSettings(const ByteReader& section) {
    const auto colorAt = [&](std::int64_t offset) {
        const auto channel = [&](std::int64_t place) {
            return section.read<std::int32_t>(offset + 4 * place, "a colour");
        };
        const auto byte = [&](std::int64_t place) {
            return static_cast<std::uint8_t>(std::clamp(channel(place), 0, 255));
        };
        return channel(0) < 0 ? std::nullopt : std::optional(Color{byte(0), byte(1), byte(2)});
    };
    const auto numberAt = [&](std::int64_t offset) {
        const auto number = section.read<float>(offset, "the fog");
        if (!std::isfinite(number)) {
            section.failAt(offset, fmt::format("the fog contains the invalid value {}", number));
        }
        return number;
    };
    LevelSettings settings{.background = colorAt(0)};
    if (const std::optional<Color> color = colorAt(0x0C); color && numberAt(0x18) < numberAt(0x1C)) {
        settings.fog = {*color, numberAt(0x18) / 1024, numberAt(0x1C) / 1024,
                        std::clamp(numberAt(0x20) / 255, 0.0F, 1.0F),
                        std::clamp(numberAt(0x24) / 255, 0.0F, 1.0F)};
    }
    return settings;
}

std::vector<Eigen::Hyperplane<float, 3>> readChunkPlanes(const ByteReader& section) {
    constexpr std::int64_t start = 0x5C;
    constexpr std::int64_t planeSize = 0x20;
    const std::int64_t count =
        section.size() < start + planeSize ? 0 : section.read<std::int32_t>(start + 0x0C, "the plane count");
    if (count < 1 || count > 2 || start + count * planeSize > section.size()) {
        return {};
    }
    std::vector<Eigen::Hyperplane<float, 3>> planes;
    for (std::int64_t offset = start; offset < start + count * planeSize; offset += planeSize) {
        planes.emplace_back(section.readVector(offset + 0x10, "a normal"),
                            section.readVector(offset, "a point"));
        if (!planes.back().coeffs().allFinite()) {
            return {};
        }
    }
    return planes;
}

} // namespace trestle::ratchet
