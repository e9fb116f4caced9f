#include "core/base/clusters.h"

#include <algorithm>
#include <numeric>

namespace trestle {
namespace {

struct Cluster {
    std::span<std::uint32_t> members;
    Eigen::Array4d mean = Eigen::Array4d::Zero();
    /// The weighted squares of the distances from the mean; 0 if it cannot be split.
    double error = 0;
    int widestAxis = 0;
};

Cluster clusterOf(std::span<const WeightedPoint> points, std::span<std::uint32_t> members) {
    Eigen::Array4d sum = Eigen::Array4d::Zero();
    Eigen::Array4d squares = Eigen::Array4d::Zero();
    double weight = 0;
    // Measured from one of them, so that an axis on which all agree has no error at all.
    const Eigen::Vector4f origin = points[members.front()].point;
    for (const std::uint32_t member : members) {
        const Eigen::Array4d offset = (points[member].point - origin).cast<double>();
        sum += points[member].weight * offset;
        squares += points[member].weight * offset.square();
        weight += points[member].weight;
    }
    const Eigen::Array4d errors = squares - sum.square() / weight;
    Cluster cluster{members, origin.array().cast<double>() + sum / weight, errors.sum()};
    errors.maxCoeff(&cluster.widestAxis);
    return cluster;
}

} // namespace

Clusters findClusters(std::span<const WeightedPoint> points, std::size_t most) {
    Numbers order(points.size());
    std::iota(order.begin(), order.end(), 0);
    std::vector<Cluster> clusters{clusterOf(points, order)};
    while (clusters.size() < most) {
        Cluster& worst = *std::ranges::max_element(clusters, {}, &Cluster::error);
        if (worst.error <= 0) {
            break;
        }
        const std::span<std::uint32_t> members = worst.members;
        const auto isLow = [&](std::uint32_t member) {
            return points[member].point[worst.widestAxis] < worst.mean[worst.widestAxis];
        };
        const std::size_t low = std::partition(members.begin(), members.end(), isLow) - members.begin();
        if (low == 0 || low == members.size()) {
            worst.error = 0;
            continue;
        }
        worst = clusterOf(points, members.first(low));
        clusters.push_back(clusterOf(points, members.subspan(low)));
    }
    Clusters result{.members = Numbers(points.size())};
    for (const Cluster& cluster : clusters) {
        for (const std::uint32_t member : cluster.members) {
            result.members[member] = result.centres.size();
        }
        result.centres.emplace_back(cluster.mean.cast<float>());
    }
    return result;
}

NearestCentre::NearestCentre(std::span<const Eigen::Vector4f> centres) : centres_(centres.size(), 4) {
    for (Eigen::Index row = 0; row < centres_.rows(); ++row) {
        centres_.row(row) = centres[row].transpose();
    }
}

std::uint8_t NearestCentre::operator()(const Eigen::Vector4f& point) const {
    const Eigen::Array<float, Eigen::Dynamic, 1, 0, maxClusters, 1> squares =
        (centres_.col(0) - point[0]).square() + (centres_.col(1) - point[1]).square() +
        (centres_.col(2) - point[2]).square() + (centres_.col(3) - point[3]).square();
    // Eigen finds the least with vector instructions only when it is not asked where.
    return std::find(squares.data(), squares.data() + squares.size(), squares.minCoeff()) - squares.data();
}

} // namespace trestle
