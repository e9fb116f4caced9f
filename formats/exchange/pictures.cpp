#include "formats/exchange/pictures.h"

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

#define STB_IMAGE_IMPLEMENTATION
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_BMP
#define STBI_ONLY_TGA
#include <stb_image.h>

namespace trestle::exchange {
namespace {

/// Names the formats that people use for textures, and that stb does not read.
void refuseKnownPicture(std::string_view bytes) {
    struct Signature {
        std::size_t offset;
        std::string_view magic;
        const char* name;
    };
    for (const Signature& known : std::initializer_list<Signature>{{8, "WEBP", "WebP"},
                                                                   {0, "DDS ", "DDS"},
                                                                   {1, "KTX ", "KTX"},
                                                                   {4, "ftypavif", "AVIF"},
                                                                   {0, "GIF8", "GIF"},
                                                                   {0, "II*", "TIFF"},
                                                                   {0, {"MM\0*", 4}, "TIFF"},
                                                                   {0, "8BPS", "Photoshop"},
                                                                   {0, "v/1\x01", "OpenEXR"},
                                                                   {0, "#?RADIANCE", "Radiance HDR"},
                                                                   {0, "VTF", "VTF"}}) {
        if (bytes.substr(std::min(known.offset, bytes.size())).starts_with(known.magic)) {
            fail("Trestle does not read {} images; save it as PNG", known.name);
        }
    }
}

} // namespace

Bytes encodePng(const Image& image) {
    Bytes png;
    const auto collect = [](void* target, void* data, int size) {
        append(*static_cast<Bytes*>(target), ByteView(static_cast<const std::uint8_t*>(data), size));
    };
    if (stbi_write_png_to_func(collect, &png, image.width, image.height, 4, image.pixels.data(), 0) == 0) {
        fail("the texture {} cannot be written as a PNG", image.name);
    }
    return png;
}

Image decodePicture(ByteView bytes, std::size_t pixelLimit) {
    Image image;
    const int size = static_cast<int>(std::min<std::size_t>(bytes.size(), INT32_MAX));
    if (stbi_info_from_memory(bytes.data(), size, &image.width, &image.height, nullptr) == 0 ||
        image.width == 0 || image.height == 0) {
        refuseKnownPicture(asText(bytes));
        fail("it is not a PNG, JPEG, BMP or TGA image");
    }
    // A BMP that is stored from the top has a negative height.
    const std::int64_t height = std::abs(std::int64_t{image.height});
    if (image.width < 0 || image.width > pictureSideLimit || height > pictureSideLimit) {
        fail("it has {} by {} pixels, and the limit is {} per side", image.width, height, pictureSideLimit);
    }
    if (static_cast<std::size_t>(image.width * height) > pixelLimit) {
        fail("the model's textures have too many pixels in total");
    }
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load_from_memory(bytes.data(), size, &image.width, &image.height, nullptr, 4), stbi_image_free);
    if (!pixels) {
        fail("it is truncated or damaged");
    }
    const auto* first = reinterpret_cast<const Color*>(pixels.get());
    image.pixels.assign(first, first + image.width * height);
    return image;
}

float linearFromSrgb(float value) {
    return value <= 0.04045F ? value / 12.92F : std::min(1.0F, std::pow((value + 0.055F) / 1.055F, 2.4F));
}

float srgbFromLinear(float value) {
    return value <= 0.0031308F ? value * 12.92F : 1.055F * std::pow(value, 1 / 2.4F) - 0.055F;
}

} // namespace trestle::exchange
