#include "core/scene/image_resize.h"

#include "core/base/error.h"

#define STB_IMAGE_RESIZE_IMPLEMENTATION
#define STB_IMAGE_RESIZE_STATIC
#include <stb/stb_image_resize.h>

namespace trestle {

Image resizedImage(const Image& image, int width, int height) {
    if (image.width == width && image.height == height) {
        return image;
    }
    Image result{image.name, width, height, std::vector<Color>(width * height)};
    const auto* from = reinterpret_cast<const unsigned char*>(image.pixels.data());
    auto* to = reinterpret_cast<unsigned char*>(result.pixels.data());
    if (stbir_resize_uint8_generic(from, image.width, image.height, 0, to, width, height, 0, 4, 3, 0,
                                   STBIR_EDGE_CLAMP, STBIR_FILTER_BOX, STBIR_COLORSPACE_LINEAR,
                                   nullptr) == 0) {
        fail("the texture {} cannot be resized", image.name);
    }
    return result;
}

} // namespace trestle
