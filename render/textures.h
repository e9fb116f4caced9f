#pragma once

#include "core/scene/model.h"

#include <Qt3DRender/QAbstractTextureImage>
#include <Qt3DRender/QTexture>

namespace trestle::render {

/// Pixels from memory for a Qt3D texture.
class TexturePixels : public Qt3DRender::QAbstractTextureImage {
public:
    using QAbstractTextureImage::QAbstractTextureImage;

    /// Shares the pixels, which are not copied.
    void set(const std::shared_ptr<const Image>& image);

protected:
    Qt3DRender::QTextureImageDataGeneratorPtr dataGenerator() const override { return generator_; }

private:
    Qt3DRender::QTextureImageDataGeneratorPtr generator_;
};

/// Filtered, with mips and the material's clamp modes. White if the material has no image.
Qt3DRender::QTexture2D* textureFor(const Material& material);

} // namespace trestle::render
