#include "formats/ratchet/import/simplify.h"

#include "formats/ratchet/import/nearest_face.h"

#include <meshoptimizer.h>

namespace trestle::ratchet {
namespace {

/// Which corners meshoptimizer sees as one vertex.
enum class Joined { WithinSeams, AcrossSeams };

/// For each corner of the result, a corner of `fine` that stands for the same vertex.
Numbers collapseEdges(const WeldedPoints& points, const WeldedLod& fine, Joined joined, std::size_t target,
                      float error) {
    std::vector<std::array<std::int32_t, 4>> keys;
    keys.reserve(fine.size());
    for (const WeldedCorner& corner : fine) {
        keys.push_back({static_cast<std::int32_t>(corner.point)});
        if (joined == Joined::WithinSeams) {
            keys.back()[1] = corner.material;
            keys.back()[2] = std::bit_cast<std::int32_t>(corner.uv.x());
            keys.back()[3] = std::bit_cast<std::int32_t>(corner.uv.y());
        }
    }
    const Numbering vertices = numberKeys(keys);
    std::vector<Vector3> positions;
    for (const std::uint32_t corner : vertices.firsts) {
        positions.push_back(points[fine[corner].point]);
    }
    Numbers kept(fine.size());
    kept.resize(meshopt_simplify(kept.data(), vertices.numbers.data(), fine.size(), positions[0].data(),
                                 positions.size(), sizeof(Vector3), target, error, 0, nullptr));
    for (std::uint32_t& vertex : kept) {
        vertex = vertices.firsts[vertex];
    }
    return kept;
}

float uvSpanOf(const WeldedCorner* face) {
    return (face[0].uv.cwiseMax(face[1].uv).cwiseMax(face[2].uv) -
            face[0].uv.cwiseMin(face[1].uv).cwiseMin(face[2].uv))
        .maxCoeff();
}

/// A face that was made across seams takes the material and the mapping of the one under its middle.
void mapAcrossSeams(const WeldedPoints& points, const WeldedLod& fine, const Places& fineCorners,
                    WeldedLod& coarse) {
    const NearestFace surface(points, fine);
    for (std::size_t face = 0; face < coarse.size() / 3; ++face) {
        const Triangle triangle = triangleOf(points, coarse, face);
        const std::size_t source = surface.find((triangle[0] + triangle[1] + triangle[2]) / 3).face;
        const WeldedCorner* from = &fine[3 * source];
        const std::span corners(&coarse[3 * face], 3);
        for (WeldedCorner& corner : corners) {
            const Vector3 weights = cornerWeights(triangleOf(points, fine, source), points[corner.point]);
            corner.uv = weights[0] * from[0].uv + weights[1] * from[1].uv + weights[2] * from[2].uv;
            corner.material = from->material;
        }
        // The point's own coordinates are better where they are near: neighbours then share the vertex.
        const float tolerance = uvSpanOf(corners.data()) / 4;
        for (WeldedCorner& corner : corners) {
            const Vector2 mapped = corner.uv;
            float nearest = tolerance;
            for (const std::uint32_t own : fineCorners[corner.point]) {
                const float gap = (fine[own].uv - mapped).norm();
                if (fine[own].material == corner.material && gap <= nearest) {
                    nearest = gap;
                    corner.uv = fine[own].uv;
                }
            }
        }
    }
}

/// Each corner has the one of its point's normals that suits the new face best, so hard edges stay hard.
WeldedLod facesFrom(const WeldedPoints& points, const WeldedLod& fine, const Places& fineCorners,
                    const Numbers& kept) {
    WeldedLod coarse;
    coarse.reserve(kept.size());
    for (std::size_t first = 0; first < kept.size(); first += 3) {
        std::array face{fine[kept[first]], fine[kept[first + 1]], fine[kept[first + 2]]};
        const Vector3 area =
            areaVectorOf({points[face[0].point], points[face[1].point], points[face[2].point]});
        if (area.isZero(0)) {
            continue;
        }
        for (WeldedCorner& corner : face) {
            corner.material = face[0].material;
            float best = corner.normal.dot(area);
            for (const std::uint32_t own : fineCorners[corner.point]) {
                if (const float facing = fine[own].normal.dot(area); facing > best) {
                    best = facing;
                    corner.normal = fine[own].normal;
                }
            }
            coarse.push_back(corner);
        }
    }
    return coarse;
}

WeldedLod simplifyOnce(const WeldedPoints& points, const WeldedLod& fine, float share, float error) {
    const std::size_t target = 3 * static_cast<std::size_t>(share * static_cast<float>(fine.size()) / 3);
    const Places fineCorners = cornersByPoint(fine, points.size());
    const Numbers withSeams = collapseEdges(points, fine, Joined::WithinSeams, target, error);
    // meshoptimizer moves no vertex at which seams meet. Seams are given up only if that stalls it.
    const auto muchFewer = [&](std::size_t count) { return 5 * count < 4 * withSeams.size(); };
    if (muchFewer(target)) {
        const Numbers without = collapseEdges(points, fine, Joined::AcrossSeams, target, error);
        if (muchFewer(without.size())) {
            WeldedLod coarse = facesFrom(points, fine, fineCorners, without);
            mapAcrossSeams(points, fine, fineCorners, coarse);
            return coarse;
        }
    }
    return facesFrom(points, fine, fineCorners, withSeams);
}

struct SurfaceMeasure {
    double area = 0;
    float uvSpan = 0;
};

SurfaceMeasure measureSurface(const WeldedPoints& points, const WeldedLod& lod) {
    SurfaceMeasure measure;
    for (std::size_t face = 0; face < lod.size() / 3; ++face) {
        measure.area += areaVectorOf(triangleOf(points, lod, face)).norm();
        measure.uvSpan = std::max(measure.uvSpan, uvSpanOf(&lod[3 * face]));
    }
    return measure;
}

/// An error that is small beside the whole model can still wipe out a pole or the leaves of a bush, and a
/// larger face can repeat its texture more often than can be stored. Either calls for a gentler try.
WeldedLod simplifySide(const WeldedPoints& points, const WeldedLod& fine, float error, float share) {
    constexpr double leastAreaShare = 0.85;
    constexpr float storableUvSpan = 15;
    const SurfaceMeasure before = measureSurface(points, fine);
    for (const double spared : {0.0, 0.3, 0.6}) {
        WeldedLod coarse =
            simplifyOnce(points, fine, static_cast<float>(share + spared * (1 - share)), error);
        const SurfaceMeasure after = measureSurface(points, coarse);
        if (after.area >= leastAreaShare * before.area &&
            after.uvSpan <= std::max(before.uvSpan, storableUvSpan)) {
            return coarse;
        }
        error /= 4;
    }
    return fine;
}

/// The second holds the faces that repeat the points of another. A two-sided sheet taken whole would look
/// closed, and nothing would hold its outline.
std::array<WeldedLod, 2> sidesOf(const WeldedLod& lod) {
    std::vector<std::array<std::int32_t, 3>> keys(lod.size() / 3);
    for (std::size_t corner = 0; corner < lod.size(); ++corner) {
        keys[corner / 3][corner % 3] = static_cast<std::int32_t>(lod[corner].point);
    }
    for (std::array<std::int32_t, 3>& key : keys) {
        std::ranges::sort(key);
    }
    const Numbering faces = numberKeys(keys);
    std::array<WeldedLod, 2> sides;
    sides[0].reserve(lod.size());
    for (std::size_t face = 0; face < keys.size(); ++face) {
        WeldedLod& side = sides[faces.firsts[faces.numbers[face]] == face ? 0 : 1];
        side.insert(side.end(), lod.begin() + 3 * face, lod.begin() + 3 * face + 3);
    }
    return sides;
}

} // namespace

WeldedLod simplifyLod(const WeldedPoints& points, const WeldedLod& fine, float error, float share) {
    if (share >= 1) {
        return fine;
    }
    WeldedLod coarse;
    for (const WeldedLod& side : sidesOf(fine)) {
        if (!side.empty()) {
            const WeldedLod part = simplifySide(points, side, error, share);
            coarse.insert(coarse.end(), part.begin(), part.end());
        }
    }
    return coarse.size() < fine.size() ? coarse : fine;
}

} // namespace trestle::ratchet
