#pragma once

#include "core/base/color.h"
#include "core/base/math.h"

#include <memory>
#include <string>
#include <vector>

namespace trestle {

struct Image {
    std::string name;
    int width = 0;
    int height = 0;
    /// In rows; the first is at v = 0. Alpha 255 is opaque.
    std::vector<Color> pixels;
};

struct Material {
    std::string name;
    std::shared_ptr<const Image> texture;
    /// Multiplies the texture.
    Color color{255, 255, 255};
    bool clampU = false;
    bool clampV = false;
};

/// A vertex's entries in a Palette: its colour at morph 0, and the two whose mean is its colour at 1.
using PaletteSlots = std::array<std::uint8_t, 3>;

/// The light of one placement. A pixel is texel × colour / 128.
using Palette = std::array<Color, 64>;

/// Triangles of one material. Each array after `positions` is empty, or has an entry for each position.
struct Mesh {
    Material material;
    /// Three a triangle, counter-clockwise from the front. All are in range.
    std::vector<std::uint32_t> indices;
    std::vector<Vector3> positions;
    /// Empty: shaded flat.
    std::vector<Vector3> normals;
    std::vector<Vector2> uvs;
    /// At morph factor k a vertex lies at position + k × delta.
    std::vector<Vector3> morphDeltas;
    std::vector<PaletteSlots> paletteSlots;
    /// Light that is the same for every placement. A pixel is texel × colour / 128; alpha 255 is opaque.
    std::vector<Color> colors;
    /// Entries of Node::colorTable, below 16,384. They replace `paletteSlots`, and do not morph.
    std::vector<std::uint16_t> colorIndices;

    std::size_t triangleCount() const { return indices.size() / 3; }
    Vector3 position(std::size_t vertex, float morph) const {
        return morphDeltas.empty() ? positions[vertex] : positions[vertex] + morph * morphDeltas[vertex];
    }
    Triangle triangle(std::size_t index, float morph = 0) const {
        return {position(indices[3 * index], morph), position(indices[3 * index + 1], morph),
                position(indices[3 * index + 2], morph)};
    }
};

/// Its faces are numbered through its meshes, in order.
struct Lod {
    std::vector<Mesh> meshes;

    std::size_t triangleCount() const;
};

struct Line {
    Vector3 from;
    Vector3 to;
    Color color;
};

struct Model {
    std::string name;
    /// The finest first. Any may be empty.
    std::vector<Lod> lods;
    /// For what has no surface, such as a grid. Not in instanced layers.
    std::vector<Line> lines;
    /// Encloses every LOD at every morph factor, and the lines.
    Box bounds;
};

/// Sets the model's bounds and makes it shareable. Its coordinates must be finite.
std::shared_ptr<const Model> finishModel(Model model);
/// For a model that has a LOD.
std::shared_ptr<const Model> withFinestLodOnly(const Model& model);

} // namespace trestle
