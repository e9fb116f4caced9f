#include "formats/exchange/triangulation.h"

#include "core/scene/box_tree.h"

#include <deque>

namespace trestle::exchange {
namespace {

/// Positive if the way through three points of the XY plane turns left.
double turnOf(const Vector3& from, const Vector3& via, const Vector3& to) {
    const Eigen::Vector3d origin = via.cast<double>();
    return (to.cast<double>() - origin).cross(from.cast<double>() - origin).z();
}

/// The outline in the XY plane, counter-clockwise. An axis is dropped, so points in line stay exactly so.
/// Empty if it has no area.
std::vector<Vector3> flattened(std::span<const Vector3> outline) {
    const Eigen::Vector3d origin = outline[0].cast<double>();
    Eigen::Vector3d normal = Eigen::Vector3d::Zero();
    for (std::size_t corner = 1; corner + 1 < outline.size(); ++corner) {
        normal +=
            (outline[corner].cast<double>() - origin).cross(outline[corner + 1].cast<double>() - origin);
    }
    std::vector<Vector3> flat;
    if (Eigen::Index axis = 0; normal.allFinite() && normal.cwiseAbs().maxCoeff(&axis) > 0) {
        const float side = normal[axis] > 0 ? 1 : -1;
        flat.reserve(outline.size());
        for (const Vector3& point : outline) {
            flat.emplace_back(point[(axis + 1) % 3], side * point[(axis + 2) % 3], 0);
        }
    }
    return flat;
}

bool turnsLeftAtEveryCorner(std::span<const Vector3> flat) {
    for (std::size_t corner = 0; corner < flat.size(); ++corner) {
        if (turnOf(flat[corner], flat[(corner + 1) % flat.size()], flat[(corner + 2) % flat.size()]) <= 0) {
            return false;
        }
    }
    return true;
}

Triangulation fanOver(std::size_t corners) {
    Triangulation fan;
    for (std::uint32_t corner = 1; corner + 1 < corners; ++corner) {
        fan.triangles.push_back({0, corner, corner + 1});
    }
    return fan;
}

/// Cuts off one corner after another whose triangle holds no other corner, not even on an edge.
class EarClipper {
public:
    explicit EarClipper(std::vector<Vector3> flat) : points_(std::move(flat)), left_(points_.size()) {
        std::vector<Box> boxes;
        for (std::uint32_t corner = 0; corner < left_; ++corner) {
            links_.push_back({(corner + left_ - 1) % left_, (corner + 1) % left_});
            boxes.emplace_back(points_[corner], points_[corner]);
        }
        tree_ = BoxTree(boxes);
    }

    Triangulation run() {
        // A simple outline needs one round, or two if it touches itself.
        for (int round = 0; round < 3 && left_ > 2; ++round) {
            for (std::uint32_t corner = 0; corner < points_.size(); ++corner) {
                pending_.push_back(corner);
            }
            for (; !pending_.empty() && left_ > 2; pending_.pop_front()) {
                tryToCut(pending_.front());
            }
        }
        coverRest();
        return std::move(result_);
    }

private:
    struct Link {
        std::uint32_t before = 0;
        std::uint32_t after = 0;
        bool isCut = false;
    };

    void tryToCut(std::uint32_t corner) {
        const Link link = links_[corner];
        if (link.isCut) {
            return;
        }
        const Triangle ear{points_[link.before], points_[corner], points_[link.after]};
        const double turn = turnOf(ear[0], ear[1], ear[2]);
        // A repeated corner, or an edge that runs out and back.
        const bool isSpike = turn == 0 && (ear[1] - ear[0]).dot(ear[2] - ear[1]) <= 0;
        if (!isSpike && (turn <= 0 || holdsCorner(ear))) {
            return;
        }
        if (!isSpike) {
            result_.triangles.push_back({link.before, corner, link.after});
            area_ += turn;
        }
        links_[corner].isCut = true;
        links_[link.before].after = link.after;
        links_[link.after].before = link.before;
        --left_;
        // A spike hides the true turn of its neighbours, so they come before any ear.
        pending_.insert(isSpike ? pending_.begin() + 1 : pending_.end(), {link.before, link.after});
    }

    bool holdsCorner(const Triangle& ear) const {
        Box region(ear[0], ear[0]);
        region.extend(ear[1]).extend(ear[2]);
        tree_.touching(region, [&](std::uint32_t other) {
            const Vector3& point = points_[other];
            if (!links_[other].isCut && std::ranges::count(ear, point) == 0 &&
                turnOf(ear[0], ear[1], point) >= 0 && turnOf(ear[1], ear[2], point) >= 0 &&
                turnOf(ear[2], ear[0], point) >= 0) {
                region.setEmpty();
            }
        });
        return region.isEmpty();
    }

    /// What has no ear is either a sliver left by rounding, or wound the other way.
    void coverRest() {
        constexpr double sliverShare = 1e-5;
        const std::uint32_t first = std::ranges::find(links_, false, &Link::isCut) - links_.begin();
        for (std::uint32_t corner = links_[first].after; links_[corner].after != first;
             corner = links_[corner].after) {
            const std::uint32_t next = links_[corner].after;
            if (std::abs(turnOf(points_[first], points_[corner], points_[next])) > sliverShare * area_) {
                result_.triangles.push_back({first, corner, next});
                result_.crossesItself = true;
            }
        }
    }

    std::vector<Vector3> points_;
    std::vector<Link> links_;
    BoxTree tree_;
    std::deque<std::uint32_t> pending_;
    std::uint32_t left_;
    double area_ = 0;
    Triangulation result_;
};

} // namespace

Triangulation triangulate(std::span<const Vector3> outline) {
    std::vector<Vector3> flat = flattened(outline);
    if (flat.empty()) {
        Triangulation fan = fanOver(outline.size());
        // Two halves that are wound against each other cancel out.
        fan.crossesItself = std::ranges::any_of(fan.triangles, [&](const auto& corners) {
            return areaNormalOf({outline[corners[0]], outline[corners[1]], outline[corners[2]]}).norm() > 0;
        });
        return fan;
    }
    return turnsLeftAtEveryCorner(flat) ? fanOver(outline.size()) : EarClipper(std::move(flat)).run();
}

} // namespace trestle::exchange
