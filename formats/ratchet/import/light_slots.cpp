#include "formats/ratchet/import/light_slots.h"

#include "core/base/clusters.h"

namespace trestle::ratchet {
namespace {

/// One of `count` directions that cover the sphere, on a spiral.
Vector3 spreadDirection(std::size_t number, std::size_t count) {
    constexpr float goldenAngle = 2.39996F;
    const float z = 1 - static_cast<float>(2 * number + 1) / static_cast<float>(count);
    const float around = goldenAngle * static_cast<float>(number);
    return {std::sqrt(1 - z * z) * std::cos(around), std::sqrt(1 - z * z) * std::sin(around), z};
}

/// Normals within a degree or so share a number. The corners are those of all the LODs, in order.
Numbering numberNormals(const WeldedModel& model) {
    std::vector<std::array<std::int32_t, 1>> keys;
    keys.reserve(model.lods[0].size() + model.lods[1].size() + model.lods[2].size());
    for (const WeldedLod& lod : model.lods) {
        for (const WeldedCorner& corner : lod) {
            const Eigen::Array3i cell = (corner.normal.array() * 48 + 64.5F).cast<int>();
            keys.push_back({cell[0] | cell[1] << 8 | cell[2] << 16});
        }
    }
    return numberKeys(keys);
}

/// A large face counts for more, as a wrong shade shows more on it.
std::vector<WeightedPoint> weighNormals(const WeldedModel& model, const Numbering& normals) {
    std::vector<WeightedPoint> samples(normals.firsts.size());
    auto number = normals.numbers.begin();
    for (const WeldedLod& lod : model.lods) {
        for (std::size_t face = 0; face < lod.size() / 3; ++face) {
            const float weight = std::sqrt(areaVectorOf(triangleOf(model.points, lod, face)).norm());
            for (std::size_t corner = 3 * face; corner < 3 * face + 3; ++corner, ++number) {
                samples[*number].point.head<3>() += weight * lod[corner].normal;
                samples[*number].weight += weight;
            }
        }
    }
    for (WeightedPoint& sample : samples) {
        sample.point.normalize();
    }
    return samples;
}

/// One round of k-means on the sphere, which rounds off the boxes that splitting leaves.
void settleClusters(std::span<const WeightedPoint> samples, Clusters& clusters) {
    std::vector<Eigen::Vector4f> sums(clusters.centres.size(), Eigen::Vector4f::Zero());
    for (std::size_t sample = 0; sample < samples.size(); ++sample) {
        sums[clusters.members[sample]] += samples[sample].weight * samples[sample].point;
    }
    for (std::size_t slot = 0; slot < sums.size(); ++slot) {
        clusters.centres[slot] = (sums[slot].isZero(0) ? clusters.centres[slot] : sums[slot]).normalized();
    }
    const NearestCentre nearest(clusters.centres);
    for (std::size_t sample = 0; sample < samples.size(); ++sample) {
        clusters.members[sample] = nearest(samples[sample].point);
    }
}

} // namespace

std::array<Short3, lightSlotCount> assignLightSlots(WeldedModel& model) {
    constexpr int rounds = 2;
    const Numbering normals = numberNormals(model);
    const std::vector<WeightedPoint> samples = weighNormals(model, normals);
    Clusters clusters = findClusters(samples, lightSlotCount);
    for (int round = 0; round < rounds; ++round) {
        settleClusters(samples, clusters);
    }
    auto number = normals.numbers.begin();
    for (WeldedLod& lod : model.lods) {
        for (WeldedCorner& corner : lod) {
            corner.lightSlot = clusters.members[*number++];
        }
    }
    // Spare slots face every way, so that they keep a tie's ambient colours for the next model.
    const std::size_t used = clusters.centres.size();
    std::array<Short3, lightSlotCount> stored{};
    for (std::size_t slot = 0; slot < lightSlotCount; ++slot) {
        const Vector3 normal = slot < used ? Vector3(clusters.centres[slot].head<3>())
                                           : spreadDirection(slot - used, lightSlotCount - used);
        for (int axis = 0; axis < 3; ++axis) {
            stored[slot][axis] = static_cast<std::int16_t>(std::lround(normal[axis] * INT16_MAX));
        }
    }
    return stored;
}

} // namespace trestle::ratchet
