#include "formats/ratchet/import/stored_lod.h"

namespace trestle::ratchet {
namespace {

constexpr float uvSteps = 4096;

/// By how many repeats to shift a face along one axis.
float uvShiftFor(float low, float high) {
    const auto fitsAfter = [&](float shift) { return low - shift >= -8 && high - shift <= 8; };
    const float middle = (low + high) / 2;
    // Neighbours that are shifted alike go on sharing their vertices.
    for (const float shift : {0.0F, 8 * std::round(middle / 8)}) {
        if (fitsAfter(shift)) {
            return shift;
        }
    }
    return std::round(middle);
}

/// Point; material and light slot; s; t.
using VertexKey = std::array<std::int32_t, 4>;

std::vector<VertexKey> vertexKeysOf(const WeldedLod& lod, std::span<const TieMaterial> materials,
                                    UvChanges& changes) {
    std::vector<VertexKey> keys;
    keys.reserve(lod.size());
    for (std::size_t first = 0; first < lod.size(); first += 3) {
        const std::span face(&lod[first], 3);
        const Vector2 low = face[0].uv.cwiseMin(face[1].uv).cwiseMin(face[2].uv);
        const Vector2 high = face[0].uv.cwiseMax(face[1].uv).cwiseMax(face[2].uv);
        Vector2 shift = Vector2::Zero();
        if (low.minCoeff() < -8 || high.maxCoeff() > 8) {
            const TieMaterial& material = materials[face[0].material];
            shift = {material.clampS ? 0 : uvShiftFor(low.x(), high.x()),
                     material.clampT ? 0 : uvShiftFor(low.y(), high.y())};
            ++((low - shift).minCoeff() < -8 || (high - shift).maxCoeff() > 8 ? changes.clamped
                                                                              : changes.shifted);
        }
        for (const WeldedCorner& corner : face) {
            const Eigen::Array2f uv = ((corner.uv - shift).array() * uvSteps).max(INT16_MIN).min(INT16_MAX);
            keys.push_back({static_cast<std::int32_t>(corner.point), corner.material << 8 | corner.lightSlot,
                            static_cast<std::int32_t>(std::lrint(uv[0])),
                            static_cast<std::int32_t>(std::lrint(uv[1]))});
        }
    }
    return keys;
}

Short3 storedSteps(const Vector3& steps) {
    return {static_cast<std::int16_t>(std::lrint(steps[0])), static_cast<std::int16_t>(std::lrint(steps[1])),
            static_cast<std::int16_t>(std::lrint(steps[2]))};
}

class Morpher {
public:
    Morpher(const WeldedPoints& points, const WeldedLod& next, const MorphFeet& feet)
        : points_(points), next_(next), feet_(feet) {}

    void morph(const WeldedCorner& corner, TieVertex& vertex) const {
        const NearestFace::Foot& foot = feet_[corner.point];
        vertex.delta = storedSteps(foot.point - points_[corner.point]);
        vertex.fat = vertex.delta != Short3{};
        if (vertex.fat) {
            aimLight(corner, foot, vertex);
        }
    }

private:
    /// The game blends towards the mean of two slots: those of the nearest corner or edge underneath.
    void aimLight(const WeldedCorner& corner, const NearestFace::Foot& foot, TieVertex& vertex) const {
        constexpr float sameSide = 0.5F;
        const Vector3 weights = cornerWeights(triangleOf(points_, next_, foot.face), foot.point);
        int first = 0;
        weights.maxCoeff(&first);
        int second = (first + (weights[(first + 1) % 3] > weights[(first + 2) % 3] ? 1 : 2)) % 3;
        second = weights[first] > 0.75F ? first : second;
        for (std::size_t end = 1; const int place : {first, second}) {
            // Beyond a hard edge, the face underneath is lit for another side.
            const WeldedCorner& under = next_[3 * foot.face + place];
            vertex.lightSlots[end++] =
                under.normal.dot(corner.normal) > sameSide ? under.lightSlot : corner.lightSlot;
        }
    }

    const WeldedPoints& points_;
    const WeldedLod& next_;
    const MorphFeet& feet_;
};

} // namespace

MorphFeet projectOnto(const WeldedPoints& points, const WeldedLod& lod, const WeldedLod& next) {
    MorphFeet feet(points.size());
    std::vector<bool> known(points.size());
    for (std::size_t corner = 0; corner < next.size(); ++corner) {
        feet[next[corner].point] = {corner / 3, points[next[corner].point]};
        known[next[corner].point] = true;
    }
    const NearestFace surface(points, next);
    for (const WeldedCorner& corner : lod) {
        if (!known[corner.point]) {
            feet[corner.point] = surface.find(points[corner.point]);
            known[corner.point] = true;
        }
    }
    return feet;
}

StoredLod storeLod(const WeldedModel& model, std::size_t lod, const MorphFeet& feet,
                   std::span<const TieMaterial> materials, UvChanges& changes) {
    const std::vector<VertexKey> keys = vertexKeysOf(model.lods[lod], materials, changes);
    Numbering vertices = numberKeys(keys);
    StoredLod stored{.corners = std::move(vertices.numbers)};
    std::optional<Morpher> morpher;
    if (lod + 1 < lodCount) {
        morpher.emplace(model.points, model.lods[lod + 1], feet);
    }
    for (const std::uint32_t first : vertices.firsts) {
        const WeldedCorner& corner = model.lods[lod][first];
        TieVertex vertex{
            .position = storedSteps(model.points[corner.point]),
            .uv = {static_cast<std::int16_t>(keys[first][2]), static_cast<std::int16_t>(keys[first][3])},
            .lightSlots = {corner.lightSlot, corner.lightSlot, corner.lightSlot}};
        if (morpher) {
            morpher->morph(corner, vertex);
        }
        stored.vertices.push_back(vertex);
        stored.materials.push_back(corner.material);
    }
    return stored;
}

} // namespace trestle::ratchet
