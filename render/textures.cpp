#include "render/textures.h"

#include <QImage>
#include <Qt3DRender/QTextureImageDataGenerator>
#include <Qt3DRender/QTextureWrapMode>

namespace trestle::render {
namespace {

class PixelGenerator : public Qt3DRender::QTextureImageDataGenerator {
public:
    explicit PixelGenerator(const Image& image) : data_(Qt3DRender::QTextureImageDataPtr::create()) {
        data_->setImage(QImage(&image.pixels.front().r, image.width, image.height, QImage::Format_RGBA8888));
    }

    Qt3DRender::QTextureImageDataPtr operator()() override { return data_; }
    bool operator==(const QTextureImageDataGenerator& other) const override { return this == &other; }
    qintptr id() const override { return Qt3DCore::functorTypeId<PixelGenerator>(); }

private:
    Qt3DRender::QTextureImageDataPtr data_;
};

} // namespace

void TexturePixels::set(const Image& image) {
    generator_ = QSharedPointer<PixelGenerator>::create(image);
    notifyDataGeneratorChanged();
}

Qt3DRender::QTexture2D* textureFor(const Material& material) {
    using Wrap = Qt3DRender::QTextureWrapMode;
    auto* texture = new Qt3DRender::QTexture2D;
    texture->setGenerateMipMaps(true);
    texture->setMinificationFilter(Qt3DRender::QAbstractTexture::LinearMipMapNearest);
    texture->setMagnificationFilter(Qt3DRender::QAbstractTexture::Linear);
    texture->wrapMode()->setX(material.clampU ? Wrap::ClampToEdge : Wrap::Repeat);
    texture->wrapMode()->setY(material.clampV ? Wrap::ClampToEdge : Wrap::Repeat);
    auto* pixels = new TexturePixels(texture);
    pixels->set(material.texture ? *material.texture : Image{{}, 1, 1, {{255, 255, 255}}});
    texture->addTextureImage(pixels);
    return texture;
}

} // namespace trestle::render
