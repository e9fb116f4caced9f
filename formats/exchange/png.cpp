#include "formats/exchange/png.h"

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

namespace trestle::exchange {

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

} // namespace trestle::exchange
