#include "tests/formats/ratchet/synthetic/synthetic_texture.h"

#include "tests/formats/ratchet/synthetic/dice.h"

namespace trestle::ratchet {
namespace {

/// Smooth noise from 0 to 1 that tiles.
class TilingNoise {
public:
    TilingNoise(Dice& dice, int cells) : cells_(cells), values_(cells * cells) {
        std::ranges::generate(values_, [&] { return dice.between(0, 1); });
    }

    float cell(int x, int y) const { return values_[y % cells_ * cells_ + x % cells_]; }

    float at(float u, float v) const {
        const Vector2 place = Vector2(u, v) * static_cast<float>(cells_);
        const Eigen::Vector2i low = place.cast<int>();
        const Vector2 part = place - low.cast<float>();
        const auto alongRow = [&](int y) {
            return std::lerp(cell(low.x(), y), cell(low.x() + 1, y), part.x());
        };
        return std::lerp(alongRow(low.y()), alongRow(low.y() + 1), part.y());
    }

private:
    int cells_;
    std::vector<float> values_;
};

/// The palette is a ramp, so an index is a brightness.
Bytes paintIndices(Dice& dice, int side) {
    const TilingNoise broad(dice, 8);
    const TilingNoise fine(dice, side / 4);
    const int blockWidth = side >> dice.below(4);
    const int blockHeight = side >> dice.below(4);
    Bytes indices;
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const int shifted = (x + y / blockHeight % 2 * blockWidth / 2) % side;
            const bool joint = (blockWidth < side && shifted % blockWidth == 0) ||
                               (blockHeight < side && y % blockHeight == 0);
            const float u = static_cast<float>(x) / static_cast<float>(side);
            const float v = static_cast<float>(y) / static_cast<float>(side);
            const float shade = 0.3F * broad.cell(shifted / blockWidth, y / blockHeight) +
                                0.35F * broad.at(u, v) + 0.35F * fine.at(u, v);
            indices.push_back(4 * static_cast<int>(shade * (joint ? 16 : 63)));
        }
    }
    return indices;
}

Bytes halved(const Bytes& indices, int side) {
    Bytes smaller;
    for (int y = 0; y < side; y += 2) {
        for (int x = 0; x < side; x += 2) {
            const std::uint8_t* corner = &indices[y * side + x];
            smaller.push_back((corner[0] + corner[1] + corner[side] + corner[side + 1]) / 4);
        }
    }
    return smaller;
}

TexturePalette choosePalette(Dice& dice) {
    const std::array<Color, 6> tones{{{230, 205, 160},
                                      {190, 195, 205},
                                      {130, 190, 110},
                                      {215, 140, 105},
                                      {165, 125, 85},
                                      {130, 175, 205}}};
    const Color bright = mix(tones[dice.below(tones.size())], {255, 255, 255}, 0.1F);
    TexturePalette palette;
    for (std::size_t index = 0; index < palette.size(); ++index) {
        palette[index] = mix({45, 42, 48}, bright, static_cast<float>(index) / 255);
        palette[index].a = 0x80;
    }
    return palette;
}

/// Returns its block. A side of 0 stands for a palette.
std::int16_t addToGsRam(TextureBank& bank, ByteView content, int side) {
    constexpr std::int32_t indexedImage = 0x13;
    const std::size_t offset = bank.gsRam.size();
    append<std::int32_t>(bank.gsRamEntries, side > 0 ? indexedImage : 0);
    append<std::int16_t>(bank.gsRamEntries, side);
    append<std::int16_t>(bank.gsRamEntries, side);
    append<std::int32_t>(bank.gsRamEntries, offset);
    append<std::int32_t>(bank.gsRamEntries, offset);
    append(bank.gsRam, content);
    padTo(bank.gsRam, gsBlockSize);
    return static_cast<std::int16_t>(offset / gsBlockSize);
}

} // namespace

void addSyntheticTexture(TextureBank& bank, std::uint32_t seed, std::int16_t largestSide) {
    Dice dice(seed);
    const std::int16_t side =
        std::min(std::array<std::int16_t, 6>{64, 64, 128, 128, 128, 256}[dice.below(6)], largestSide);
    std::array<Bytes, 4> mips{paintIndices(dice, side)};
    for (std::size_t mip = 1; mip < mips.size(); ++mip) {
        mips[mip] = halved(mips[mip - 1], side >> (mip - 1));
    }
    append(bank.entries,
           writeTextureEntry({static_cast<std::int32_t>(bank.pixels.size()),
                              side,
                              side,
                              mips.size(),
                              addToGsRam(bank, writePalette(choosePalette(dice)), 0),
                              {addToGsRam(bank, mips[2], side / 4), addToGsRam(bank, mips[3], side / 8)}}));
    append(bank.pixels, mips[0]);
    append(bank.pixels, mips[1]);
}

} // namespace trestle::ratchet
