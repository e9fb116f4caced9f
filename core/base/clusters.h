#pragma once

#include "core/base/math.h"
#include "core/base/numbering.h"

// Reduces normals to light slots, and colours to a palette.
namespace trestle {

struct WeightedPoint {
    Eigen::Vector4f point = Eigen::Vector4f::Zero();
    /// Above 0.
    float weight = 0;
};

constexpr std::size_t maxClusters = 256;

struct Clusters {
    std::vector<Eigen::Vector4f> centres;
    /// For each point.
    Numbers members;
};

/// Splits the cluster with the largest error until there are `most`. That many distinct points, or fewer,
/// are kept as they are.
Clusters findClusters(std::span<const WeightedPoint> points, std::size_t most);

/// Finds the nearest of one to `maxClusters` centres.
class NearestCentre {
public:
    explicit NearestCentre(std::span<const Eigen::Vector4f> centres);

    std::uint8_t operator()(const Eigen::Vector4f& point) const;

private:
    Eigen::Array<float, Eigen::Dynamic, 4> centres_;
};

} // namespace trestle
