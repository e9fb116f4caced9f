#include "core/view/preview.h"

#include <algorithm>

namespace trestle {
namespace {

Vector3 channelsOf(Color color) {
    return {static_cast<float>(color.r), static_cast<float>(color.g), static_cast<float>(color.b)};
}

Color texelAt(const Material& material, const Vector2& uv) {
    const auto place = [](float coordinate, bool clamps, int size) {
        const float fraction = clamps ? coordinate : coordinate - std::floor(coordinate);
        return static_cast<int>(
            std::clamp(fraction * static_cast<float>(size), 0.0F, static_cast<float>(size - 1)));
    };
    const Image& image = *material.texture;
    return image.pixels[place(uv.y(), material.clampV, image.height) * image.width +
                        place(uv.x(), material.clampU, image.width)];
}

class PreviewCanvas {
public:
    PreviewCanvas(const Node& node, float morph, const Camera& camera)
        : node_(node), morph_(morph), camera_(camera), image_{{},
                                                              static_cast<int>(camera.viewSize.x()),
                                                              static_cast<int>(camera.viewSize.y()),
                                                              {}} {
        image_.pixels.assign(static_cast<std::size_t>(image_.width) * image_.height, Color{0, 0, 0, 0});
        depths_.assign(image_.pixels.size(), std::numeric_limits<float>::infinity());
    }

    void draw(const Mesh& mesh, std::size_t face, std::optional<Color> flatColor) {
        const Triangle corners = mesh.triangle(face, morph_);
        Matrix3 onScreen;
        Vector3 depths;
        Matrix3 light;
        Eigen::Matrix<float, 2, 3> uvs = Eigen::Matrix<float, 2, 3>::Zero();
        const Vector3 normal = areaNormalOf(corners).normalized();
        const float facing = 0.55F + 0.45F * std::abs(normal.dot(camera_.forward()));
        for (int corner = 0; corner < 3; ++corner) {
            const std::uint32_t vertex = mesh.indices[3 * face + corner];
            onScreen.col(corner) = camera_.pixelOf(corners[corner]).value_or(Vector2::Zero()).homogeneous();
            depths[corner] = camera_.depthOf(corners[corner]);
            const bool lit = node_.palette && !mesh.paletteSlots.empty() && !flatColor;
            light.col(corner) =
                lit ? (channelsOf((*node_.palette)[mesh.paletteSlots[vertex][0] % node_.palette->size()]) /
                       128)
                          .eval()
                    : Vector3::Constant(facing);
            if (!flatColor && node_.colorTable && !mesh.colorIndices.empty()) {
                light.col(corner) = channelsOf((*node_.colorTable)[mesh.colorIndices[vertex]]) / 128;
            }
            if (!mesh.uvs.empty()) {
                uvs.col(corner) = mesh.uvs[vertex];
            }
        }
        fill(onScreen, depths, [&](const Vector3& weights) {
            const Color base = flatColor               ? *flatColor
                               : mesh.material.texture ? texelAt(mesh.material, uvs * weights)
                                                       : mesh.material.color;
            const Eigen::Vector3i shaded =
                channelsOf(base).cwiseProduct(light * weights).cwiseMin(255).cast<int>();
            return Color{std::uint8_t(shaded.x()), std::uint8_t(shaded.y()), std::uint8_t(shaded.z()),
                         base.a};
        });
    }

    Image take() { return std::move(image_); }

private:
    template <typename Shade>
    void fill(const Matrix3& onScreen, const Vector3& depths, Shade shade) {
        const Matrix3 toWeights = onScreen.inverse();
        if (!toWeights.allFinite()) {
            return;
        }
        const Vector2 limit = camera_.viewSize.array() - 1;
        const Eigen::Vector2i low =
            onScreen.topRows<2>().rowwise().minCoeff().cwiseMax(0).cwiseMin(limit).cast<int>();
        const Eigen::Vector2i high =
            onScreen.topRows<2>().rowwise().maxCoeff().cwiseMax(0).cwiseMin(limit).cast<int>();
        for (int y = low.y(); y <= high.y(); ++y) {
            for (int x = low.x(); x <= high.x(); ++x) {
                const Vector3 weights = toWeights * Vector3(x + 0.5F, y + 0.5F, 1);
                const std::size_t pixel = static_cast<std::size_t>(y) * image_.width + x;
                if (weights.minCoeff() < -1e-3F || depths.dot(weights) >= depths_[pixel]) {
                    continue;
                }
                if (const Color color = shade(weights); color.a >= 64) {
                    depths_[pixel] = depths.dot(weights);
                    image_.pixels[pixel] = {color.r, color.g, color.b};
                }
            }
        }
    }

    const Node& node_;
    float morph_;
    const Camera& camera_;
    Image image_;
    std::vector<float> depths_;
};

} // namespace

Image drawPreview(const Node& node, const Detail& detail, const Camera& camera,
                  std::span<const Color> faceColors) {
    PreviewCanvas canvas(node, detail.morph, camera);
    if (node.model && static_cast<std::size_t>(detail.lod) < node.model->lods.size()) {
        std::size_t number = 0;
        for (const Mesh& mesh : node.model->lods[detail.lod].meshes) {
            for (std::size_t face = 0; face < mesh.triangleCount(); ++face, ++number) {
                canvas.draw(mesh, face,
                            faceColors.empty() ? std::nullopt : std::optional(faceColors[number]));
            }
        }
    }
    return canvas.take();
}

} // namespace trestle
