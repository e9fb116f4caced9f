#include "formats/ratchet/level/texture_asset.h"

#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/level/damage.h"
#include "formats/ratchet/level/open_core.h"

namespace trestle::ratchet {

TextureAsset::TextureAsset(std::string name, const Texture& texture, std::shared_ptr<const Bytes> owner,
                           Game game)
    : name_(std::move(name)), texture_(texture), owner_(std::move(owner)), game_(game) {}

Texture TextureAsset::plain() const {
    Texture texture = texture_;
    if (game_ == Game::Rac4) {
        texture.indices = unswizzled_.get([&] { return unswizzled(texture_); });
    }
    return texture;
}

std::shared_ptr<const Image> TextureAsset::image() const {
    return image_.get([&] {
        TexturePalette palette = texture_.palette;
        for (Color& color : palette) {
            color.a = static_cast<std::uint8_t>(std::min(2 * color.a, 255));
        }
        const Bytes rows = game_ == Game::Rac4 ? unswizzled(texture_) : Bytes();
        Image image{name_, texture_.width, texture_.height, std::vector<Color>(texture_.indices.size())};
        std::ranges::transform(game_ == Game::Rac4 ? ByteView(rows) : texture_.indices, image.pixels.begin(),
                               [&](std::uint8_t index) { return palette[index]; });
        return std::make_shared<const Image>(std::move(image));
    });
}

std::set<std::size_t> stashedMobyTextures(const OpenedCore& core) {
    const ByteReader index = core.index();
    const std::int64_t list = core.game == Game::Rac1 ? 0 : index.read<std::int32_t>(0xAC, "stashed classes");
    std::set<std::size_t> numbers;
    for (std::int64_t offset = list; list != 0 && index.read<std::int16_t>(offset, "a stashed class") >= 0;
         offset += 2) {
        if (const auto found = core.mobyEntries.find(index.read<std::int16_t>(offset, "a stashed class"));
            found != core.mobyEntries.end()) {
            numbers.insert(found->second.textures.begin(), found->second.textures.end());
        }
    }
    return numbers;
}

TextureReader::TextureReader(const OpenedCore& core, CoreTable table, std::string kind,
                             std::vector<Problem>& problems)
    : core_(core), kind_(std::move(kind)), problems_(problems) {
    attempt(problems_, "texture-damaged", fmt::format("the {} texture table", kind_), [&] {
        stashed_ = table == CoreTable::MobyTextures ? stashedMobyTextures(core) : stashed_;
        table_ = readCoreTable(core_.index(), table);
    });
}

std::shared_ptr<const TextureAsset> TextureReader::get(std::int64_t number, Handle firstUser) {
    const auto [place, isNew] = textures_.try_emplace(number);
    if (isNew && table_ && core_.bytes) {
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
    const bool isStashed = stashed_.contains(number);
    const Texture stored = readTexture(
        readTextureEntry(table, number),
        isStashed
            ? core_.gsRam().rest(furtherUploadsOf(core_.index()).read<std::int32_t>(8, "an address"), "stash")
            : ByteReader(*core_.bytes, "core").rest(pixels, "pixels in the core"),
        core_.gsRam());
    pixelsRead_ += std::ssize(stored.indices);
    if (pixelsRead_ > maxTablePixels) {
        fail("the textures add up to more than the limit of {} pixels", maxTablePixels);
    }
    return std::make_shared<const TextureAsset>(fmt::format("{}_texture_{}", kind_, number), stored,
                                                isStashed ? core_.levelData.owner : core_.bytes, core_.game);
}

} // namespace trestle::ratchet
