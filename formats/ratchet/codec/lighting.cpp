#include "formats/ratchet/codec/lighting.h"

#include "formats/ratchet/codec/gameplay.h"

namespace trestle::ratchet {
namespace {

constexpr std::int64_t lightSize = 0x20;
constexpr std::size_t lightBankSize = 16;
constexpr float maxLightValue = 1000;
constexpr int brightestSlot = 243;

Light readLight(const ByteReader& records, std::int64_t offset) {
    for (std::int64_t field = offset; field < offset + 0x1C; field += 4) {
        if (const auto number = records.read<float>(field, "a light"); !(std::abs(number) <= maxLightValue)) {
            records.failAt(field, fmt::format("a light contains the invalid value {}", number));
        }
    }
    return {records.readVector(offset, "colour"), records.read<float>(offset + 0x0C, "back factor"),
            records.readVector(offset + 0x10, "direction")};
}

} // namespace

std::vector<LightSet> readLightSets(const ByteReader& section) {
    const ByteReader records = readList(section, 2 * lightSize);
    std::vector<LightSet> sets;
    for (std::int64_t offset = 0; offset < records.size() && sets.size() < lightBankSize;
         offset += 2 * lightSize) {
        sets.push_back({readLight(records, offset), readLight(records, offset + lightSize)});
    }
    return sets;
}

Bytes writeLightSets(const std::vector<LightSet>& sets) {
    Bytes bytes(listHeaderSize);
    store<std::int32_t>(bytes, 0, static_cast<std::int32_t>(sets.size()));
    for (const LightSet& set : sets) {
        for (const Light& light : set) {
            for (const float number : {light.color.x(), light.color.y(), light.color.z(), light.backFactor,
                                       light.direction.x(), light.direction.y(), light.direction.z(), 0.0F}) {
                append<float>(bytes, number);
            }
        }
    }
    return bytes;
}

LightSet selectLights(const std::vector<LightSet>& sets, std::int32_t selector) {
    const auto fromBank = [&](std::size_t number) {
        return number < sets.size() ? sets[number] : LightSet{};
    };
    LightSet lights = fromBank(selector & 15);
    const float blend = static_cast<float>((selector >> 8) & 255) / 256;
    if (blend == 0) {
        return lights;
    }
    const LightSet other = fromBank((selector >> 4) & 15);
    for (std::size_t i = 0; i < lights.size(); ++i) {
        Light& light = lights[i];
        light.color += blend * (other[i].color - light.color);
        light.backFactor += blend * (other[i].backFactor - light.backFactor);
        light.direction = (light.direction + blend * (other[i].direction - light.direction)).normalized();
    }
    return lights;
}

SlotNormals slotNormalsOf(const TieClass& tieClass) {
    SlotNormals normals;
    for (int slot = 0; const Short3& normal : tieClass.normals) {
        normals.row(slot++) = Vector3(normal[0], normal[1], normal[2]) / 32768;
    }
    return normals;
}

Color ambientColor(std::uint16_t stored) {
    const auto channel = [&](int shift) { return static_cast<std::uint8_t>((stored >> shift & 31) << 3); };
    return {channel(0), channel(5), channel(10)};
}

std::uint16_t storedAmbient(Color color, std::uint16_t old) {
    const auto channel = [](int value) { return std::min((value + 4) >> 3, 31); };
    return static_cast<std::uint16_t>((old & 0x8000) | channel(color.b) << 10 | channel(color.g) << 5 |
                                      channel(color.r));
}

Palette lightSlots(const SlotNormals& normals, const Matrix3& linear, const AmbientColors& ambient,
                   const LightSet& lights) {

    using Strengths = Eigen::Array<float, lightSlotCount, 1>;
    const Matrix3 axes = linear.colwise().normalized();
    std::array<Strengths, 2> strengths;
    for (std::size_t i = 0; i < lights.size(); ++i) {
        const Vector3 towardsLight = -(axes.transpose() * lights[i].direction);
        const Strengths facing = normals.lazyProduct(towardsLight).array();
        strengths[i] = facing.max(facing * lights[i].backFactor) * 128;
    }
    std::array<std::array<std::uint8_t, lightSlotCount>, 3> channels;
    for (int channel = 0; channel < 3; ++channel) {
        const auto added = [&](std::size_t light, int slot) {
            const float exact =
                std::min(std::max(lights[light].color[channel] * strengths[light][slot], -512.0F), 512.0F);
            const auto whole = static_cast<int>(exact);
            return whole - (static_cast<float>(whole) > exact ? 1 : 0);
        };
        for (int slot = 0; slot < static_cast<int>(lightSlotCount); ++slot) {
            const int sum = ((ambient[slot] >> (5 * channel) & 31) << 3) + added(0, slot) + added(1, slot);
            channels[channel][slot] = static_cast<std::uint8_t>(std::min(std::max(sum, 0), brightestSlot));
        }
    }
    Palette palette;
    for (std::size_t slot = 0; slot < lightSlotCount; ++slot) {
        palette[slot] = {channels[0][slot], channels[1][slot], channels[2][slot]};
    }
    return palette;
}

Vector3 normalOfAngles(std::uint8_t azimuth, std::uint8_t elevation) {
    static const std::array<float, 256> sines = [] {
        std::array<float, 256> table{};
        for (std::size_t step = 0; step < table.size(); ++step) {
            table[step] = static_cast<float>(std::sin(std::numbers::pi * static_cast<double>(step) / 128));
        }
        return table;
    }();
    const auto cosine = [](int angle) { return sines[(angle + 64) % 256]; };
    return {cosine(azimuth) * cosine(elevation), sines[azimuth] * cosine(elevation), sines[elevation]};
}

Lighter::Lighter(const LightSet& lights, const Matrix3& linear) : lights_(lights), brightest_(brightestSlot) {
    const Matrix3 axes = linear.colwise().normalized();
    for (Light& light : lights_) {
        light.direction = axes.transpose() * light.direction;
    }
}

Lighter::Lighter(const LightSet& lights) : lights_(lights) {}

Color Lighter::operator()(const Vector3& normal, Color ambient) const {
    Eigen::Array3f sum(ambient.r, ambient.g, ambient.b);
    for (const Light& light : lights_) {
        const float facing = -normal.dot(light.direction);
        sum += (light.color.array() * (128 * std::max(facing, facing * light.backFactor))).floor();
    }
    const auto channel = [&](int place) {
        return static_cast<std::uint8_t>(std::clamp(sum[place], 0.0F, static_cast<float>(brightest_)));
    };
    return {channel(0), channel(1), channel(2)};
}

Color sequelAmbient(const std::vector<std::uint16_t>& colors, std::size_t slot) {
    if (slot + 2 >= colors.size()) {
        return {64, 64, 64};
    }
    const Color own = ambientColor(colors[slot + 2]);
    const int shift = std::min(colors[1] >> 8, 8);
    const auto channel = [&](int base, int added) {
        return static_cast<std::uint8_t>(std::min(base + (added >> shift), 255));
    };
    return {channel(colors[0] & 255, own.r), channel(colors[0] >> 8, own.g), channel(colors[1] & 255, own.b)};
}

std::vector<std::uint16_t> withSequelAmbient(std::vector<std::uint16_t> old, std::span<const Color> slots) {
    constexpr int widest = 31 << 3;
    const auto channelsOf = [](Color color) { return Eigen::Array3i(color.r, color.g, color.b); };
    Eigen::Array3i low = Eigen::Array3i::Constant(255);
    Eigen::Array3i high = Eigen::Array3i::Zero();
    for (const Color color : slots) {
        low = low.min(channelsOf(color));
        high = high.max(channelsOf(color));
    }
    old.resize(std::max<std::size_t>(old.size(), roundUp(slots.size() + 2, 2)), 0x8000);
    Eigen::Array3i base(old[0] & 255, old[0] >> 8, old[1] & 255);
    int shift = std::min(old[1] >> 8, 8);
    // All slots share a base and a shift, which change only if a colour is out of their reach.
    if (!slots.empty() && ((low < base).any() || (high - base).maxCoeff() > widest >> shift)) {
        base = low;
        for (shift = 3; shift > 0 && (high - base).maxCoeff() > widest >> shift;) {
            --shift;
        }
        old[0] = static_cast<std::uint16_t>(base[0] | base[1] << 8);
        old[1] = static_cast<std::uint16_t>(base[2] | shift << 8);
    }
    for (std::size_t slot = 0; slot < slots.size(); ++slot) {
        if (sequelAmbient(old, slot) != slots[slot]) {
            const Eigen::Array3i added = ((channelsOf(slots[slot]) - base) * (1 << shift)).min(255);
            old[slot + 2] = storedAmbient(
                {std::uint8_t(added[0]), std::uint8_t(added[1]), std::uint8_t(added[2])}, old[slot + 2]);
        }
    }
    return old;
}

std::vector<std::uint16_t> uniformSequelColors(Color ambient, std::size_t slotCount) {
    std::vector<std::uint16_t> colors(2 + slotCount, 0x8000);
    colors[0] = static_cast<std::uint16_t>(ambient.r | ambient.g << 8);
    colors[1] = ambient.b;
    return colors;
}

Palette lightSequelSlots(const std::vector<SequelSlot>& slots, const std::vector<std::uint16_t>& colors,
                         const Lighter& lighter) {
    // Red, green, blue and a count; the last is of all slots.
    std::array<std::array<std::size_t, 4>, lightSlotCount + 1> sums{};
    for (std::size_t slot = 0; slot < slots.size(); ++slot) {
        const Color lit = lighter(slots[slot].normal, sequelAmbient(colors, slot));
        for (const std::size_t entry : {std::size_t{slots[slot].entry}, lightSlotCount}) {
            std::array<std::size_t, 4>& sum = sums[entry];
            sum = {sum[0] + lit.r, sum[1] + lit.g, sum[2] + lit.b, sum[3] + 1};
        }
    }
    Palette palette;
    for (std::size_t entry = 0; entry < lightSlotCount; ++entry) {
        const std::array<std::size_t, 4>& sum = sums[sums[entry][3] > 0 ? entry : lightSlotCount];
        const auto mean = [&](std::size_t channel) {
            return static_cast<std::uint8_t>(sum[3] > 0 ? sum[channel] / sum[3] : 128);
        };
        palette[entry] = {mean(0), mean(1), mean(2)};
    }
    return palette;
}

std::vector<Color> lightSequelBlends(const TieClass& tieClass, const std::vector<std::uint16_t>& colors,
                                     const Lighter& lighter) {
    std::vector<Color> lit;
    lit.reserve(tieClass.sequelSlots.size());
    for (const SequelSlot& slot : tieClass.sequelSlots) {
        lit.push_back(lighter(slot.normal, sequelAmbient(colors, lit.size())));
    }
    const auto colorOf = [&](std::uint16_t slot) {
        if (slot < lit.size()) {
            return lit[slot];
        }
        if (slot == ownColorSlot) {
            return tieClass.ownColor;
        }
        return slot == blackSlot ? Color{0, 0, 0} : Color{128, 128, 128};
    };
    std::vector<Color> table;
    table.reserve(tieClass.blends.size());
    for (const SlotBlend& blend : tieClass.blends) {
        std::array<int, 3> sum{};
        for (const std::uint16_t slot : blend) {
            const Color color = colorOf(slot);
            sum = {sum[0] + color.r, sum[1] + color.g, sum[2] + color.b};
        }
        const auto mean = [&](std::size_t channel) { return static_cast<std::uint8_t>(sum[channel] / 4); };
        table.push_back({mean(0), mean(1), mean(2)});
    }
    return table;
}

} // namespace trestle::ratchet
