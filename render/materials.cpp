#include "render/materials.h"

#include "core/io/bytes.h"
#include "render/nodes.h"

namespace trestle::render {
namespace {

// As the shaders have them.
constexpr int palettesPerRow = 16;
constexpr int cutOutAlpha = 64;

} // namespace

Materials::Materials(Pipeline& pipeline, Qt3DCore::QNode* parent)
    : pipeline_(pipeline), parent_(parent), paletteTexture_(new Qt3DRender::QTexture2D),
      palettePixels_(new TexturePixels(paletteTexture_)), palettes_(palettesPerRow) {
    uploadPalettes();
    paletteTexture_->addTextureImage(palettePixels_);
    attached(paletteTexture_, parent);
}

Qt3DRender::QMaterial* Materials::of(const Material& material, const Layer& layer, int marks) {
    const Texture& texture = textureOf(material);
    Qt3DRender::QEffect* effect = pipeline_.texturedEffect(layer, texture.cutOut);
    const Color color = material.color;
    Qt3DRender::QMaterial*& made =
        materials_[{effect, texture.texture, qRgb(color.r, color.g, color.b), marks}];
    if (made == nullptr) {
        made = new Qt3DRender::QMaterial;
        made->setEffect(effect);
        made->addParameter(new Qt3DRender::QParameter("image", texture.texture));
        made->addParameter(new Qt3DRender::QParameter("materialColor", shaderColor(color)));
        made->addParameter(layer.instanced ? new Qt3DRender::QParameter("palettes", paletteTexture_)
                                           : new Qt3DRender::QParameter("marks", marks));
        attached(made, parent_);
    }
    return made;
}

Qt3DRender::QMaterial* Materials::ofMerged(const Material& material, const Layer& layer) {
    Qt3DRender::QTexture2D* texture = textureOf(material).texture;
    Qt3DRender::QEffect* effect = pipeline_.mergedEffect(layer, true);
    Qt3DRender::QMaterial*& made = materials_[{effect, texture, 0, 0}];
    if (made == nullptr) {
        made = new Qt3DRender::QMaterial;
        made->setEffect(effect);
        made->addParameter(new Qt3DRender::QParameter("image", texture));
        attached(made, parent_);
    }
    return made;
}

void Materials::updatePalettes(const Scene& scene) {
    bool changed = false;
    colorTables_.resize(scene.nodes.size());
    for (std::size_t index = 0; index < scene.nodes.size(); ++index) {
        if (colorTables_[index] != scene.nodes[index].colorTable) {
            colorTables_[index] = scene.nodes[index].colorTable;
            changed = true;
        }
        const std::shared_ptr<const Palette>& palette = scene.nodes[index].palette;
        if (palette && (index >= palettes_.size() || palette != palettes_[index])) {
            // Spare rows keep a duplicate from changing the texture's size.
            palettes_.resize(
                std::max<std::size_t>(palettes_.size(), roundUp(index + 1, 16 * palettesPerRow)));
            palettes_[index] = palette;
            changed = true;
        }
    }
    if (changed) {
        uploadPalettes();
    }
}

void Materials::uploadPalettes() {
    constexpr int paletteSize = std::tuple_size_v<Palette>;
    Image image{{}, palettesPerRow * paletteSize};
    image.pixels.resize(palettes_.size() * paletteSize);
    for (std::size_t index = 0; index < palettes_.size(); ++index) {
        if (palettes_[index]) {
            std::ranges::copy(*palettes_[index], &image.pixels[index * paletteSize]);
        }
    }
    tableStarts_.resize(colorTables_.size());
    for (std::size_t index = 0; index < colorTables_.size(); ++index) {
        if (const auto& table = colorTables_[index]) {
            tableStarts_[index] = image.pixels.size() / paletteSize;
            image.pixels.insert(image.pixels.end(), table->begin(), table->end());
            image.pixels.resize(roundUp(image.pixels.size(), paletteSize));
        }
    }
    image.pixels.resize(roundUp(image.pixels.size(), image.width));
    image.height = static_cast<int>(image.pixels.size() / image.width);
    palettePixels_->set(std::make_shared<const Image>(std::move(image)));
}

const Materials::Texture& Materials::textureOf(const Material& material) {
    // The texture holds on to its image, so no other can take that address.
    Texture& made = textures_[{material.texture.get(), material.clampU, material.clampV}];
    if (made.texture == nullptr) {
        made.texture = attached(textureFor(material), parent_);
        made.cutOut = material.texture && std::ranges::any_of(material.texture->pixels, [](Color texel) {
                          return texel.a < cutOutAlpha;
                      });
    }
    return made;
}

} // namespace trestle::render
