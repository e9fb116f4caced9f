#include "render/textures.h"

#include <Qt3DRender/QTextureImageDataGenerator>
#include <Qt3DRender/QTextureWrapMode>

namespace trestle::render {
namespace {

class PixelGenerator : public Qt3DRender::QTextureImageDataGenerator {
public:
    // Qt3D may keep the data longer than the generator, so the data's deleter holds the image.
    explicit PixelGenerator(const std::shared_ptr<const Image>& image)
        : data_(new Qt3DRender::QTextureImageData,
                [image](Qt3DRender::QTextureImageData* data) { delete data; }) {
        data_->setTarget(QOpenGLTexture::Target2D);
        data_->setFormat(QOpenGLTexture::RGBA8_UNorm);
        data_->setPixelFormat(QOpenGLTexture::RGBA);
        data_->setPixelType(QOpenGLTexture::UInt8);
        data_->setWidth(image->width);
        data_->setHeight(image->height);
        data_->setDepth(1);
        data_->setLayers(1);
        data_->setFaces(1);
        data_->setMipLevels(1);
        data_->setData(QByteArray::fromRawData(reinterpret_cast<const char*>(image->pixels.data()),
                                               std::ssize(image->pixels) * qsizetype{sizeof(Color)}),
                       sizeof(Color));
    }

    Qt3DRender::QTextureImageDataPtr operator()() override { return data_; }
    bool operator==(const QTextureImageDataGenerator& other) const override { return this == &other; }
    qintptr id() const override { return Qt3DCore::functorTypeId<PixelGenerator>(); }

private:
    Qt3DRender::QTextureImageDataPtr data_;
};

} // namespace

void TexturePixels::set(const std::shared_ptr<const Image>& image) {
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
    pixels->set(material.texture ? material.texture
                                 : std::make_shared<const Image>(Image{{}, 1, 1, {{255, 255, 255}}}));
    texture->addTextureImage(pixels);
    return texture;
}

} // namespace trestle::render
