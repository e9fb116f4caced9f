#include "formats/ratchet/level/texture_asset.h"

#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/level/damage.h"
#include "formats/ratchet/level/open_core.h"

namespace trestle::ratchet {

TextureAsset::TextureAsset(std::string name, const Texture& texture, std::shared_ptr<const Bytes> owner,
                           Game game)
    : name_(std::move(name)), texture_(texture), owner_(std::move(owner)), game_(game) {}

std::shared_ptr<const Image> TextureAsset::image() const {
    return image_.get([&] {
        TexturePalette palette = texture_.palette;
        for (Color& color : palette) {
            color.a = static_cast<std::uint8_t>(std::min(2 * color.a, 255));
        }
        const Bytes plain = game_ == Game::Rac4 ? unswizzled(texture_) : Bytes();
        Image image{name_, texture_.width, texture_.height, std::vector<Color>(texture_.indices.size())};
        std::ranges::transform(game_ == Game::Rac4 ? ByteView(plain) : texture_.indices, image.pixels.begin(),
                               [&](std::uint8_t index) { return palette[index]; });
        return std::make_shared<const Image>(std::move(image));
    });
}

TextureReader::TextureReader(const OpenedCore& core, CoreTable table, std::string kind,
                             std::vector<Problem>& problems)
    : core_(core), kind_(std::move(kind)), problems_(problems) {
    attempt(problems_, "texture-damaged", fmt::format("the {} texture table", kind_),
            [&] { table_ = readCoreTable(core_.index(), table); });
}

std::shared_ptr<const TextureAsset> TextureReader::get(std::int64_t number, Handle firstUser) {
    const auto [place, isNew] = textures_.try_emplace(number);
    if (isNew && table_) {
        const ByteReader& table = *table_;
        auto& slot = place->second;
        attempt(
            problems_, "texture-damaged", fmt::format("{} texture {}", kind_, number),
            [&] { slot = read(table, number); }, firstUser);
    }
    return place->second;
}

std::shared_ptr<const TextureAsset> TextureReader::read(const ByteReader& table, std::int64_t number) {
    const std::int64_t pixels = readBlockOffset(core_.index(), CoreBlock::Pixels).value_or(0);
    const Texture stored =
        readTexture(readTextureEntry(table, number),
                    ByteReader(*core_.bytes, "core").rest(pixels, "pixels in the core"), core_.gsRam());
    pixelsRead_ += std::ssize(stored.indices);
    if (pixelsRead_ > maxTablePixels) {
        fail("the textures add up to more than the limit of {} pixels", maxTablePixels);
    }
    return std::make_shared<const TextureAsset>(fmt::format("{}_texture_{}", kind_, number), stored,
                                                core_.bytes, core_.game);
}

} // namespace trestle::ratchet
