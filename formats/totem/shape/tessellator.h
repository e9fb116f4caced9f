#pragma once

#include "core/scene/model.h"
#include "formats/totem/shape/patch_net.h"

#include <span>

namespace trestle::totem {

constexpr int maxSteps = 32;

/// All that the triangles of one patch depend on.
struct PatchShape {
    Net net;
    std::array<Vector3, 4> normals;
    std::array<Vector2, 4> uvs;
};

/// Cuts patches into a grid of triangles. Two patches give the same bits along a curve that they share,
/// whichever way each runs along it.
class Tessellator {
public:
    /// From 1 to maxSteps.
    explicit Tessellator(int steps);

    int steps() const { return steps_; }
    /// A patch's vertices run along u first.
    std::size_t vertexCount() const { return blends_.size(); }
    /// The triangles of one patch.
    const std::vector<std::uint32_t>& indices() const { return indices_; }

    /// Gives a mesh room for so many patches, and their indices.
    void prepare(Mesh& mesh, std::size_t patches) const;
    /// Fills place number `slot` of a prepared mesh.
    void cut(const PatchShape& patch, Mesh& mesh, std::size_t slot) const;
    void copy(const Mesh& from, std::size_t fromSlot, Mesh& to, std::size_t toSlot) const;
    /// The positions alone.
    void sample(const Net& net, std::vector<Vector3>& positions) const;

private:
    using Lanes = Eigen::Array4f;
    /// The four Bernstein weights at one step, each in every lane.
    using Basis = std::array<Lanes, 4>;

    /// A vertex as a point of a triangle of the coarser grid.
    struct Blend {
        std::array<Lanes, 3> weights;
        std::array<std::uint32_t, 3> corners;
    };

    static std::vector<Basis> basisFor(int steps);
    static void evaluate(const Net& net, std::span<const Basis> basis, Lanes* grid);
    Blend blendAt(int i, int j) const;
    void shade(const PatchShape& patch, Vector3* normals, Vector2* uvs) const;

    int steps_;
    std::vector<Basis> fine_;
    std::vector<Basis> coarse_;
    std::vector<Blend> blends_;
    /// The weights of the four corners, for four vertices at a time.
    std::vector<Basis> cornerWeights_;
    std::vector<std::uint32_t> indices_;
};

} // namespace trestle::totem
