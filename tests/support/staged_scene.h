#pragma once

#include "core/document/document.h"

// Scenes made by hand, in which every pixel and every hit is known.
namespace trestle::test {

/// Layers, by their place. A scene's own follow.
enum StagedLayer : std::size_t { Props, Ground, Sky, Walls, OwnLayer };

/// Shows one scene. Its objects are props, and walls whose faces are selected one by one.
class StagedScene : public Document {
public:
    static constexpr std::uint32_t propKind = 0;
    static constexpr std::uint32_t wallKind = 1;
    static constexpr std::uint32_t faceKind = 2;

    explicit StagedScene(Scene scene) : scene_(std::move(scene)) {
        scene_.layers.insert(scene_.layers.begin(),
                             {{.name = "props", .instanced = true},
                              {.name = "ground", .textured = true},
                              {.name = "sky", .sky = true},
                              {.name = "walls", .shownAtFirst = false, .precedence = 1}});
    }

    std::unique_ptr<Document> clone() const override { return std::make_unique<StagedScene>(*this); }
    Summary summary() const override { return {}; }
    const std::vector<Kind>& kinds() const override {
        static const std::vector<Kind> all{
            {.name = "prop"}, {.name = "wall"}, {.name = "face", .ownerKind = wallKind, .selectable = true}};
        return all;
    }
    std::vector<Handle> objects(std::uint32_t /*kind*/) const override { return {}; }
    std::string keyText(Handle object) const override { return std::to_string(object.key); }
    Handle findByKey(std::uint32_t /*kind*/, std::string_view /*key*/) const override { return {}; }
    std::uint32_t partCount(Handle /*owner*/, std::uint32_t /*partKind*/) const override { return 2; }
    Handle facePart(Handle object, std::uint32_t face) const override {
        return object.kind == wallKind ? Handle{faceKind, object.key, face} : Handle();
    }
    std::vector<Handle> changedSince(const Document& /*other*/) const override { return {}; }
    void updateScene(Scene& scene, const Document* /*shown*/) const override { scene = scene_; }
    std::vector<Problem> problems(Progress& /*progress*/) const override { return {}; }
    Report save(const Path& /*target*/, const SaveOptions& /*options*/,
                Progress& /*progress*/) const override {
        fail("a staged scene has no file");
    }

private:
    bool hasObject(Handle /*object*/) const override { return true; }

    Scene scene_;
};

inline Snapshot staged(Scene scene) {
    return std::make_shared<const StagedScene>(std::move(scene));
}

/// An upright square that faces along Y, with a texture one texel high. It is lit by 128, which changes
/// nothing.
inline Node squareAt(StagedLayer layer, const Vector3& centre, float reach,
                     const Colors& texels = {{255, 255, 255}}) {
    Mesh mesh{.material = {.texture = std::make_shared<const Image>(
                               Image{{}, static_cast<int>(texels.size()), 1, texels}),
                           .clampU = true},
              .indices = {0, 1, 2, 0, 2, 3},
              .uvs = {{0, 0}, {1, 0}, {1, 1}, {0, 1}},
              .paletteSlots = std::vector<PaletteSlots>(4)};
    for (const Vector2& uv : mesh.uvs) {
        mesh.positions.emplace_back(centre + reach * Vector3(2 * uv.x() - 1, 0, 2 * uv.y() - 1));
    }
    Palette neutral;
    neutral.fill({128, 128, 128});
    return {.layer = layer,
            .model = finishModel({.lods = {{{mesh}}}}),
            .palette = layer == Props ? std::make_shared<const Palette>(neutral) : nullptr,
            .sphere = {centre, reach}};
}

/// A grid of one cell, around the origin, from which only bit 1 is seen.
inline std::optional<Visibility> oneCellGrid(const Vector3& point) {
    const Box cell(Vector3::Constant(-2), Vector3::Constant(2));
    return cell.contains(point) ? std::optional(Visibility{cell, 0b10}) : std::nullopt;
}

} // namespace trestle::test
