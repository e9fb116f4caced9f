#pragma once

#include "render/pipeline.h"
#include "render/textures.h"

namespace trestle::render {

/// The Qt3D materials and textures of one stage, each made once.
class Materials {
public:
    Materials(Pipeline& pipeline, Qt3DCore::QNode* parent);

    /// `marks` are for a surface whose vertices bring none.
    Qt3DRender::QMaterial* of(const Material& material, const Layer& layer, int marks = 0);
    /// For a textured mesh of a layer that is otherwise in flat colours.
    Qt3DRender::QMaterial* ofMerged(const Material& material, const Layer& layer);
    /// Whether it has holes. Such a surface is more expensive to draw, and so comes after the others.
    bool isCutOut(const Material& material) { return textureOf(material).cutOut; }
    /// Brings the texture from which placements take their light up to the scene.
    void updatePalettes(const Scene& scene);
    /// The palette in that texture at which a node's light starts.
    std::size_t firstPaletteOf(std::size_t node) const {
        return node < colorTables_.size() && colorTables_[node] ? tableStarts_[node] : node;
    }

private:
    struct Texture {
        Qt3DRender::QTexture2D* texture = nullptr;
        bool cutOut = false;
    };

    const Texture& textureOf(const Material& material);
    void uploadPalettes();

    Pipeline& pipeline_;
    Qt3DCore::QNode* parent_;
    std::map<std::tuple<const Image*, bool, bool>, Texture> textures_;
    std::map<std::tuple<Qt3DRender::QEffect*, Qt3DRender::QTexture2D*, QRgb, int>, Qt3DRender::QMaterial*>
        materials_;
    Qt3DRender::QTexture2D* paletteTexture_;
    TexturePixels* palettePixels_;
    /// By node: what the texture holds.
    std::vector<std::shared_ptr<const Palette>> palettes_;
    /// By node. They follow the palettes in the texture, each taking the room of several.
    std::vector<std::shared_ptr<const std::vector<Color>>> colorTables_;
    std::vector<std::size_t> tableStarts_;
};

} // namespace trestle::render
