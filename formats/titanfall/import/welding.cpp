#include "formats/titanfall/import/welding.h"

#include "core/base/text.h"
#include "formats/titanfall/codec/vectors.h"

#include <numeric>

namespace trestle::titanfall {
namespace {

constexpr std::uint32_t noVertex = UINT32_MAX;

/// Numbers positions by their place on a fine lattice. The first to come stands for its place, unrounded.
class VertexWelder {
public:
    VertexWelder(std::vector<Vector3>& positions, std::size_t most)
        : positions_(positions), slots_(std::bit_ceil(2 * most), noVertex) {}

    std::uint32_t numberOf(const Vector3d& exact) {
        if (!exact.allFinite()) {
            fail("a vertex of the model is not a finite number");
        }
        // The grid's boxes reach one unit farther.
        if (const double reach = exact.cwiseAbs().maxCoeff(); reach > INT16_MAX - 1) {
            fail("the model reaches {:.6g} units from the origin; coordinates in a map must be below 32,767",
                 reach);
        }
        const Vector3 position = exact.cast<float>();
        const Place place = placeOf(position);
        std::uint64_t hash = 0;
        for (const std::int64_t step : place) {
            hash = (hash ^ step) * 0x9E3779B97F4A7C15;
            hash ^= hash >> 32;
        }
        for (;; ++hash) {
            std::uint32_t& slot = slots_[hash & (slots_.size() - 1)];
            if (slot == noVertex) {
                slot = positions_.size();
                positions_.push_back(position);
            }
            if (placeOf(positions_[slot]) == place) {
                return slot;
            }
        }
    }

private:
    using Place = std::array<std::int64_t, 3>;

    static Place placeOf(const Vector3& position) {
        return {std::llround(256 * position.x()), std::llround(256 * position.y()),
                std::llround(256 * position.z())};
    }

    std::vector<Vector3>& positions_;
    std::vector<std::uint32_t> slots_;
};

/// Corners that lie in a line, but for rounding, give no plane to stand on.
bool spansAPlane(const Triangle& corners) {
    constexpr double leastHeight = 1.0 / 1024;
    const Vector3d u = corners[1].cast<double>() - corners[0].cast<double>();
    const Vector3d v = corners[2].cast<double>() - corners[0].cast<double>();
    return u.cross(v).squaredNorm() >
           leastHeight * leastHeight * std::max({u.squaredNorm(), v.squaredNorm(), (u - v).squaredNorm()});
}

void addFaces(WeldedMesh& welded, const Lod& model, const Eigen::Affine3d& placement) {
    std::size_t vertices = 0;
    for (const Mesh& mesh : model.meshes) {
        vertices += mesh.positions.size();
    }
    VertexWelder welder(welded.positions, vertices);
    welded.faces.reserve(model.triangleCount());
    for (std::uint32_t place = 0; place < model.meshes.size(); ++place) {
        const Mesh& mesh = model.meshes[place];
        std::vector<std::uint32_t> numbers(mesh.positions.size(), noVertex);
        const auto vertexAt = [&](std::size_t corner) {
            const std::uint32_t index = mesh.indices[corner];
            if (numbers[index] == noVertex) {
                numbers[index] = welder.numberOf(placement * mesh.positions[index].cast<double>());
            }
            return numbers[index];
        };
        for (std::size_t first = 0; first < 3 * mesh.triangleCount(); first += 3) {
            const WeldedMesh::Face face{{vertexAt(first), vertexAt(first + 2), vertexAt(first + 1)}, place};
            if (spansAPlane(welded.corners(face))) {
                welded.faces.push_back(face);
            }
        }
    }
}

/// A face as one of its edges sees it.
struct EdgeUse {
    std::uint32_t upperEnd = 0;
    std::uint32_t opposite = 0;
    bool runsUp = false;
    std::uint32_t face = 0;

    auto key() const { return std::tuple(upperEnd, opposite, runsUp, face); }
};

/// Calls `visit(uses)` for each vertex, with the edges whose lower end it is, in the order of key().
template <typename Visit>
void forEdgesByVertex(const WeldedMesh& welded, Visit&& visit) {
    const auto forEdges = [&](auto&& take) {
        for (std::uint32_t face = 0; face < welded.faces.size(); ++face) {
            const std::array<std::uint32_t, 3>& corners = welded.faces[face].vertices;
            for (std::size_t corner = 0; corner < 3; ++corner) {
                const std::uint32_t from = corners[corner];
                const std::uint32_t to = corners[(corner + 1) % 3];
                take(std::min(from, to),
                     EdgeUse{std::max(from, to), corners[(corner + 2) % 3], from < to, face});
            }
        }
    };
    std::vector<std::uint32_t> starts(welded.positions.size() + 1);
    forEdges([&](std::uint32_t vertex, const EdgeUse&) { ++starts[vertex]; });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<EdgeUse> uses(starts.back());
    forEdges([&](std::uint32_t vertex, const EdgeUse& use) { uses[--starts[vertex]] = use; });
    for (std::size_t vertex = 0; vertex < welded.positions.size(); ++vertex) {
        const std::span<EdgeUse> own =
            std::span(uses).subspan(starts[vertex], starts[vertex + 1] - starts[vertex]);
        std::ranges::sort(own, {}, &EdgeUse::key);
        visit(own);
    }
}

/// The two sides of a sheet are two faces, but count as one on an edge.
void dropRepeatedFaces(WeldedMesh& welded) {
    std::vector<bool> repeated(welded.faces.size());
    std::size_t crowdedEdges = 0;
    forEdgesByVertex(welded, [&](std::span<const EdgeUse> uses) {
        for (std::size_t place = 1, wings = 1; place < uses.size(); ++place) {
            const EdgeUse& before = uses[place - 1];
            const EdgeUse& use = uses[place];
            if (use.upperEnd != before.upperEnd) {
                wings = 1;
            } else if (use.opposite != before.opposite) {
                crowdedEdges += ++wings == 3 ? 1 : 0;
            } else if (use.runsUp == before.runsUp) {
                repeated[use.face] = true;
            }
        }
    });
    std::size_t kept = 0;
    for (std::size_t face = 0; face < repeated.size(); ++face) {
        welded.faces[kept] = welded.faces[face];
        kept += repeated[face] ? 0 : 1;
    }
    welded.faces.resize(kept);
    if (kept < repeated.size()) {
        welded.warnings.push_back("skipped " + counted(repeated.size() - kept, "repeated face"));
    }
    if (crowdedEdges > 0) {
        welded.warnings.push_back(
            fmt::format("three or more faces meet at {}; all are kept", counted(crowdedEdges, "edge")));
    }
}

} // namespace

WeldedMesh weld(const Lod& model, const Eigen::Affine3d& placement) {
    WeldedMesh welded;
    addFaces(welded, model, placement);
    if (welded.faces.empty()) {
        fail("the model has no face{}", model.triangleCount() == 0 ? "s" : " with an area");
    }
    if (const std::size_t flat = model.triangleCount() - welded.faces.size(); flat > 0) {
        welded.warnings.push_back(fmt::format("skipped {} with zero area", counted(flat, "face")));
    }
    dropRepeatedFaces(welded);
    return welded;
}

} // namespace trestle::titanfall
