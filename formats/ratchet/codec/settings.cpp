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
            section.failAt(offset, fmt::format("the fog holds the number {}", number));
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

} // namespace trestle::ratchet
