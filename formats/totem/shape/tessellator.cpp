#include "formats/totem/shape/tessellator.h"

namespace trestle::totem {
namespace {

using Quad = Eigen::Array4f;

constexpr std::size_t maxGridPoints = roundUp((maxSteps + 1) * (maxSteps + 1), 4);

/// The sum is paired so that reversing both the points and the weights cannot change a bit of it.
EIGEN_ALWAYS_INLINE Quad weighted(const std::array<Quad, 4>& points, const std::array<Quad, 4>& weights) {
    return (points[0] * weights[0] + points[3] * weights[3]) +
           (points[1] * weights[1] + points[2] * weights[2]);
}

EIGEN_ALWAYS_INLINE void storePoint(Vector3& target, const Quad& lanes) {
    std::memcpy(target.data(), lanes.data(), sizeof(Vector3));
}

template <typename Vector>
std::array<Quad, 4> spread(const std::array<Vector, 4>& corners, int axis) {
    return {Quad::Constant(corners[0][axis]), Quad::Constant(corners[1][axis]),
            Quad::Constant(corners[2][axis]), Quad::Constant(corners[3][axis])};
}

float fraction(int part, int whole) {
    return static_cast<float>(part) / static_cast<float>(whole);
}

} // namespace

Tessellator::Tessellator(int steps) : steps_(steps) {
    expect(steps >= 1 && steps <= maxSteps, "the steps are in range");
    fine_ = basisFor(steps);
    coarse_ = basisFor((steps + 1) / 2);
    const auto side = static_cast<std::uint32_t>(steps + 1);
    cornerWeights_.assign((side * side + 3) / 4, {Quad::Ones(), Quad::Zero(), Quad::Zero(), Quad::Zero()});
    for (int j = 0; j <= steps; ++j) {
        for (int i = 0; i <= steps; ++i) {
            const auto at = static_cast<std::uint32_t>(blends_.size());
            blends_.push_back(blendAt(i, j));
            const std::array shares{(steps - i) * (steps - j), i * (steps - j), i * j, (steps - i) * j};
            for (std::size_t corner = 0; corner < 4; ++corner) {
                cornerWeights_[at / 4][corner][at % 4] = fraction(shares[corner], steps * steps);
            }
            if (i < steps && j < steps) {
                indices_.insert(indices_.end(), {at, at + side, at + 1, at + 1, at + side, at + side + 1});
            }
        }
    }
}

std::vector<Tessellator::Basis> Tessellator::basisFor(int steps) {
    std::vector<Basis> basis;
    const int cube = steps * steps * steps;
    for (int t = 0; t <= steps; ++t) {
        // Whole numbers, so that the table is exactly its own mirror image.
        const int s = steps - t;
        basis.push_back(
            {Quad::Constant(fraction(s * s * s, cube)), Quad::Constant(fraction(3 * t * s * s, cube)),
             Quad::Constant(fraction(3 * t * t * s, cube)), Quad::Constant(fraction(t * t * t, cube))});
    }
    return basis;
}

Tessellator::Blend Tessellator::blendAt(int i, int j) const {
    const int coarse = (steps_ + 1) / 2;
    const int column = std::min(i * coarse / steps_, coarse - 1);
    const int row = std::min(j * coarse / steps_, coarse - 1);
    const int across = i * coarse - column * steps_;
    const int down = j * coarse - row * steps_;
    const auto side = static_cast<std::uint32_t>(coarse + 1);
    const auto first = static_cast<std::uint32_t>(row * (coarse + 1) + column);
    const auto share = [&](int part) -> Quad { return Quad::Constant(fraction(part, steps_)); };
    if (across + down <= steps_) {
        return {{share(steps_ - across - down), share(across), share(down)},
                {first, first + 1, first + side}};
    }
    return {{share(across + down - steps_), share(steps_ - down), share(steps_ - across)},
            {first + side + 1, first + 1, first + side}};
}

void Tessellator::evaluate(const Net& net, std::span<const Basis> basis, Lanes* grid) {
    std::array<std::array<Quad, 4>, 4> columns;
    for (std::size_t i = 0; i < net.size(); ++i) {
        columns[i % 4][i / 4] = Quad(net[i].x(), net[i].y(), net[i].z(), 0);
    }
    for (const Basis& v : basis) {
        const std::array<Quad, 4> row{weighted(columns[0], v), weighted(columns[1], v),
                                      weighted(columns[2], v), weighted(columns[3], v)};
        for (const Basis& u : basis) {
            *grid++ = weighted(row, u);
        }
    }
}

void Tessellator::shade(const PatchShape& patch, Vector3* normals, Vector2* uvs) const {
    const std::array normal{spread(patch.normals, 0), spread(patch.normals, 1), spread(patch.normals, 2)};
    const std::array uv{spread(patch.uvs, 0), spread(patch.uvs, 1)};
    const std::size_t count = vertexCount();
    for (std::size_t first = 0; first < count; first += 4) {
        const Basis& weights = cornerWeights_[first / 4];
        Quad x = weighted(normal[0], weights);
        // The nudge turns normals that cancel out upwards, and is too small to change any other.
        Quad y = weighted(normal[1], weights) + 1e-18F;
        Quad z = weighted(normal[2], weights);
        const Quad scale = (x * x + y * y + z * z).max(1e-36F).rsqrt();
        x *= scale;
        y *= scale;
        z *= scale;
        const Quad u = weighted(uv[0], weights);
        const Quad v = weighted(uv[1], weights);
        const auto put = [&](int lane) {
            normals[first + lane] = Vector3(x[lane], y[lane], z[lane]);
            uvs[first + lane] = Vector2(u[lane], v[lane]);
        };
        // A square number is a multiple of four, or one more.
        put(0);
        if (first + 1 < count) {
            put(1);
            put(2);
            put(3);
        }
    }
}

void Tessellator::prepare(Mesh& mesh, std::size_t patches) const {
    const std::size_t vertices = patches * vertexCount();
    mesh.positions.resize(vertices);
    mesh.normals.resize(vertices);
    mesh.uvs.resize(vertices);
    mesh.morphDeltas.resize(vertices);
    mesh.indices.resize(patches * indices_.size());
    using Indices = Eigen::Array<std::int32_t, Eigen::Dynamic, 1>;
    const auto count = static_cast<Eigen::Index>(indices_.size());
    // Eigen vectorises only signed integers, as which unsigned ones may be accessed.
    const Eigen::Map<const Indices> pattern(reinterpret_cast<const std::int32_t*>(indices_.data()), count);
    for (std::size_t slot = 0; slot < patches; ++slot) {
        Eigen::Map<Indices>(reinterpret_cast<std::int32_t*>(&mesh.indices[slot * indices_.size()]), count) =
            pattern + static_cast<std::int32_t>(slot * vertexCount());
    }
}

void Tessellator::cut(const PatchShape& patch, Mesh& mesh, std::size_t slot) const {
    // Kept between calls, because making an array of Eigen types is not free in every build.
    thread_local std::vector<Quad> scratch(2 * maxGridPoints);
    Quad* fine = scratch.data();
    Quad* coarse = fine + vertexCount();
    evaluate(patch.net, fine_, fine);
    evaluate(patch.net, coarse_, coarse);
    const std::size_t first = slot * vertexCount();
    Vector3* position = &mesh.positions[first];
    Vector3* delta = &mesh.morphDeltas[first];
    for (const Blend& blend : blends_) {
        const Quad target = coarse[blend.corners[0]] * blend.weights[0] +
                            coarse[blend.corners[1]] * blend.weights[1] +
                            coarse[blend.corners[2]] * blend.weights[2];
        const Quad point = *fine++;
        storePoint(*position++, point);
        storePoint(*delta++, target - point);
    }
    shade(patch, &mesh.normals[first], &mesh.uvs[first]);
}

void Tessellator::copy(const Mesh& from, std::size_t fromSlot, Mesh& to, std::size_t toSlot) const {
    const std::size_t count = vertexCount();
    std::copy_n(&from.positions[fromSlot * count], count, &to.positions[toSlot * count]);
    std::copy_n(&from.normals[fromSlot * count], count, &to.normals[toSlot * count]);
    std::copy_n(&from.uvs[fromSlot * count], count, &to.uvs[toSlot * count]);
    std::copy_n(&from.morphDeltas[fromSlot * count], count, &to.morphDeltas[toSlot * count]);
}

void Tessellator::sample(const Net& net, std::vector<Vector3>& positions) const {
    thread_local std::vector<Quad> grid(maxGridPoints);
    evaluate(net, fine_, grid.data());
    positions.resize(vertexCount());
    for (std::size_t i = 0; i < positions.size(); ++i) {
        storePoint(positions[i], grid[i]);
    }
}

} // namespace trestle::totem
