#include "formats/exchange/material_builder.h"

#include "core/base/text.h"
#include "core/io/file.h"
#include "formats/exchange/conventions.h"
#include "formats/exchange/named_files.h"
#include "formats/exchange/pictures.h"

#include <assimp/scene.h>

namespace trestle::exchange {
namespace {

void takeClampFromName(Material& material) {
    for (const auto& [clampU, clampV] : {std::pair(true, true), {true, false}, {false, true}}) {
        const std::string_view suffix = clampSuffix(clampU, clampV);
        if (const std::size_t place = material.name.rfind(suffix); place != std::string::npos) {
            material.name.erase(place, suffix.size());
            material.clampU = clampU;
            material.clampV = clampV;
            return;
        }
    }
}

bool hasAlpha(const Image& image) {
    return std::ranges::any_of(image.pixels, [](Color pixel) { return pixel.a < 255; });
}

/// The alpha from which a pixel is opaque, and below which it is clear. Nothing if it stays as it is.
std::optional<float> alphaThresholdOf(const MaterialSource& source) {
    if (source.alpha == MaterialSource::Alpha::Opaque) {
        return 0;
    }
    // Our own export: the alpha of a class's texture must come back as it went.
    if (source.alpha == MaterialSource::Alpha::Blend || source.alphaCutoff == exportedAlphaCutoff) {
        return std::nullopt;
    }
    return source.opacity > 0 ? 255 * source.alphaCutoff / source.opacity : 256;
}

/// A map without alpha of its own is grey: white is opaque.
void takeAlphaFrom(const Image& map, Image& image) {
    const bool isGrey = !hasAlpha(map);
    for (std::int64_t y = 0; y < image.height; ++y) {
        for (std::int64_t x = 0; x < image.width; ++x) {
            const Color given =
                map.pixels[y * map.height / image.height * map.width + x * map.width / image.width];
            image.pixels[y * image.width + x].a = isGrey ? given.g : given.a;
        }
    }
}

} // namespace

Material MaterialBuilder::build(const MaterialSource& source) {
    Material material{.name = printable(source.name),
                      .texture = textureWithAlpha(source),
                      .clampU = source.clampU,
                      .clampV = source.clampV};
    takeClampFromName(material);
    if (source.mirrors) {
        warnings_.push_back(
            fmt::format("the texture of \"{}\" will repeat without mirroring", material.name));
    }
    if (source.losesRotation) {
        warnings_.push_back(
            fmt::format("ignored the rotation of the texture of \"{}\"; export the model as glTF to keep it",
                        material.name));
    }
    if (source.colorTintsTexture || !material.texture) {
        material.color = source.color;
    }
    if (const std::optional<float> threshold = alphaThresholdOf(source); !threshold) {
        material.color.a = colorOfChannels(Vector3::Constant(source.opacity), false).r;
    } else if (*threshold > 255) {
        material.color.a = 0;
    }
    otherMaps_.insert(source.otherMaps.begin(), source.otherMaps.end());
    otherMaps_.insert(source.alphaMap);
    return material;
}

void MaterialBuilder::reportUnusedMaps() {
    std::vector<std::string> names;
    for (const std::string& name : otherMaps_) {
        if (!name.empty() && !pictures_.contains(name)) {
            names.push_back(shownName(name));
        }
    }
    if (!names.empty()) {
        warnings_.push_back(fmt::format("skipped \"{}\": a material has only a colour texture and its alpha",
                                        fmt::join(names, "\", \"")));
    }
}

MaterialBuilder::Picture MaterialBuilder::textureWithAlpha(const MaterialSource& source) {
    Picture texture = picture(source.texture);
    // Exporters name the texture again to say that its alpha counts.
    const Picture map = texture && source.alphaMap != source.texture ? picture(source.alphaMap) : nullptr;
    const std::optional<float> threshold = alphaThresholdOf(source);
    if (!texture || (!map && !threshold)) {
        return texture;
    }
    const auto [entry, isNew] = withAlpha_.try_emplace({texture, map, threshold}, texture);
    if (isNew && (map || hasAlpha(*texture))) {
        if (texture->pixels.size() > pixelsLeft_) {
            fail("the model's textures have too many pixels in total");
        }
        pixelsLeft_ -= texture->pixels.size();
        Image image = *texture;
        if (map) {
            takeAlphaFrom(*map, image);
        }
        for (Color& pixel : threshold ? std::span(image.pixels) : std::span<Color>()) {
            pixel.a = static_cast<float>(pixel.a) >= *threshold ? 255 : 0;
        }
        entry->second = std::make_shared<const Image>(std::move(image));
    }
    return entry->second;
}

MaterialBuilder::Picture MaterialBuilder::picture(const std::string& name) {
    const auto [entry, isNew] = pictures_.try_emplace(name);
    if (!isNew || name.empty()) {
        return entry->second;
    }
    try {
        if (std::optional<Image> image = decode(name)) {
            image->name = shownName(name);
            pixelsLeft_ -= image->pixels.size();
            entry->second = std::make_shared<const Image>(std::move(*image));
        } else {
            warnings_.push_back(fmt::format(
                "the texture \"{}\" is missing, and was skipped; put it beside the model", shownName(name)));
        }
    } catch (const Error& error) {
        warnings_.push_back(fmt::format("skipped the texture \"{}\": {}", shownName(name), error.cause()));
    }
    return entry->second;
}

std::optional<Image> MaterialBuilder::decode(const std::string& name) const {
    const aiTexture* embedded = scene_.GetEmbeddedTexture(name.c_str());
    if (embedded == nullptr) {
        const std::optional<Path> file = findNamedFile(modelFile_, name);
        if (!file) {
            return std::nullopt;
        }
        return decodePicture(readFile(*file, pictureFileLimit), pixelsLeft_);
    }
    if (embedded->mHeight != 0) {
        fail("it is stored as raw pixels");
    }
    return decodePicture({reinterpret_cast<const std::uint8_t*>(embedded->pcData), embedded->mWidth},
                         pixelsLeft_);
}

/// Assimp calls an embedded picture "*0".
std::string MaterialBuilder::shownName(const std::string& name) const {
    const aiTexture* embedded = name.starts_with('*') ? scene_.GetEmbeddedTexture(name.c_str()) : nullptr;
    if (embedded == nullptr) {
        return printable(name);
    }
    return printable(embedded->mFilename.length > 0 ? embedded->mFilename.C_Str()
                                                    : "image " + name.substr(1));
}

} // namespace trestle::exchange
