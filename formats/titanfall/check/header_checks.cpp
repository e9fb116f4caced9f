#include "formats/titanfall/check/header_checks.h"

#include "formats/titanfall/check/bevel_screen.h"
#include "formats/titanfall/derive/node_fit.h"
#include "formats/titanfall/map/handles.h"

namespace trestle::titanfall {
namespace {

/// What lies in front of this is too far in front of a triangle to have it as a bevel.
struct BevelLimit {
    BevelLimit() = default;
    BevelLimit(const Vector3d& a, const Vector3d& b, const Vector3d& c)
        : normal((c - a).cross(b - a)), distance(normal.dot(a) + bevelReach * normal.norm()) {}

    /// Not of length 1. Zero for a triangle with no plane, which nothing is in front of.
    Vector3d normal = Vector3d::Zero();
    double distance = 0;
};

class HeaderChecker {
public:
    HeaderChecker(const Collision& collision, std::uint32_t number)
        : collision_(collision), number_(number), header_(collision.table.headers[number]),
          bevels_(collision.bevels(number)), values_(bevels_.values()) {}

    HeaderFindings run() {
        checkRuns();
        if (header_.hasGeometry()) {
            checkCorners();
            for (std::size_t triangle = 0;
                 bevels_.size() == header_.record.bevelValueCount && triangle < header_.triangleCount();
                 ++triangle) {
                checkBevels(triangle);
            }
            checkNodes();
        }
        for (std::size_t place = 0; place < problems_.size(); ++place) {
            problems_[place].message +=
                repeats_[place] > 0 ? fmt::format(" (and {} more like it)", repeats_[place]) : "";
        }
        return {std::move(problems_), bounds_};
    }

private:
    struct Rule {
        std::string_view name;
        std::string_view fix;
        Problem::Severity severity = Problem::Severity::Error;
    };

    static constexpr std::string_view dropFix = "Remove the broken triangles";
    static constexpr std::string_view nodeFix = "Refit the nodes";
    static constexpr std::string_view bevelFix = "Recalculate the bevels";

    template <typename... Args>
    void report(const Rule& rule, fmt::format_string<Args...> message, Args&&... args) {
        const std::size_t place = std::ranges::find(problems_, rule.name, &Problem::rule) - problems_.begin();
        if (place < problems_.size()) {
            ++repeats_[place];
            return;
        }
        problems_.push_back({rule.severity, handleOf(kind::tricoll, number_), std::string(rule.name),
                             fmt::format(message, std::forward<Args>(args)...), std::string(rule.fix),
                             part_});
        repeats_.push_back(0);
    }

    void checkRuns() {
        const HeaderRecord& record = header_.record;
        const Lumps& lumps = collision_.lumps;
        const Rule rule{"header-range",
                        header_.hasGeometry() ? "Rebuild what is missing" : "Delete the header"};
        const auto checkRun = [&](const SharedBytes& run, std::size_t first, std::size_t count,
                                  std::size_t index) {
            if (run.empty() && count > 0) {
                report(rule, "its run of {} from record {} {} {}, which has {}", count, first,
                       first + count > lumps.count(index) ? "is not inside" : "repeats too much of",
                       lumpTitle(index), lumps.count(index));
            }
        };
        if (record.triangleCount == 0 || record.vertexCount == 0) {
            report(rule, "it has no {}", record.triangleCount == 0 ? "triangles" : "vertices");
        }
        checkRun(header_.vertices, record.firstVertex, record.vertexCount, lump::vertices);
        checkRun(header_.triangles, record.firstTriangle, record.triangleCount, lump::triangles);
        checkRun(header_.nodes, record.firstNode, NodeTree(record.triangleCount).size(), lump::nodes);
        checkRun(header_.bevelWords, record.firstBevelWord,
                 bevelWordCount(record.bevelValueCount, collision_.table.bevelWidth), lump::bevelWords);
        if (const std::size_t textures = lumps.count(lump::textures); record.texture >= textures) {
            report({rule.name, textures > 0 ? "Assign the first texture" : ""},
                   "it refers to texture {}, but there are only {}", record.texture, textures);
        }
    }

    /// Also works out what the other checks need, since each vertex and plane is asked for many times.
    void checkCorners() {
        std::vector<std::uint8_t> usable(header_.vertexCount());
        points_.resize(usable.size());
        Box reach(Vector3::Zero());
        for (std::size_t vertex = 0; vertex < usable.size(); ++vertex) {
            const Vector3 position = header_.vertex(vertex);
            usable[vertex] = isUsable(position) ? 1 : 0;
            if (usable[vertex] != 0) {
                reach = vertex == 0 ? Box(position) : reach.extend(position);
            }
            points_[vertex] = position.cast<double>();
        }
        std::vector<std::uint8_t> used(usable.size());
        sound_.resize(header_.triangleCount());
        screen_ = {reach, sound_.size()};
        for (std::size_t triangle = 0; triangle < sound_.size(); ++triangle) {
            part_ = handleOf(kind::triangle, number_, triangle);
            const TriangleWord word = header_.word(triangle);
            const auto [a, b, c] = word.corners();
            if (std::max(b, c) >= usable.size()) {
                report({"vertex-range", dropFix}, "triangle {} uses vertex {}, but there are only {}",
                       triangle, std::max(b, c), usable.size());
            } else if ((usable[a] & usable[b] & usable[c]) == 0) {
                report({"vertex-value", dropFix},
                       "a vertex of triangle {} is not a finite number, or is far outside any map", triangle);
            } else {
                sound_[triangle] = used[a] = used[b] = used[c] = 1;
                screen_.setPlane(triangle, points_[a], points_[b], points_[c]);
                checkHeightBits(triangle, word, {points_[a].z(), points_[b].z(), points_[c].z(), INFINITY});
            }
        }
        Box bounds;
        for (std::size_t vertex = 0; vertex < used.size(); ++vertex) {
            if (used[vertex] != 0) {
                bounds.extend(header_.vertex(vertex));
            }
        }
        bounds_ = bounds;
    }

    /// The fourth height is that of the corner which a damaged word can name.
    void checkHeightBits(std::size_t triangle, TriangleWord word, const std::array<double, 4>& heights) {
        constexpr double tolerance = 1.0 / 32;
        const double lowest = std::min(heights[0], std::min(heights[1], heights[2]));
        const double highest = std::max(heights[0], std::max(heights[1], heights[2]));
        if (heights[word.lowestCorner()] > lowest + tolerance ||
            heights[word.highestCorner()] < highest - tolerance) {
            report({"height-bits", "Recalculate the bits", Problem::Severity::Warning},
                   "triangle {} marks the wrong vertex as lowest or highest, so hits may be missed",
                   triangle);
        }
    }

    void checkBevels(std::size_t triangle) {
        part_ = handleOf(kind::triangle, number_, triangle);
        // A triangle without corners is in front of nothing.
        Eigen::Matrix3d corners = Eigen::Matrix3d::Constant(NAN);
        BevelScreen::Corners rounded = BevelScreen::Corners::Zero();
        if (sound_[triangle] != 0) {
            const auto [a, b, c] = header_.word(triangle).corners();
            corners.row(0) = points_[a];
            corners.row(1) = points_[b];
            corners.row(2) = points_[c];
            rounded = screen_.cornersOf(points_[a], points_[b], points_[c]);
        }
        const std::vector<TriColl>& headers = collision_.table.headers;
        const bool ends = bevels_.forSegments(triangle, [&](const BevelReader::Segment& segment) {
            if (segment.header != number_ && segment.header >= headers.size()) {
                report({"bevel-header", bevelFix},
                       "a bevel of triangle {} refers to header {}, but there are only {}; this crashes the "
                       "game",
                       triangle, segment.header, headers.size());
                return;
            }
            const auto named = std::span(values_).subspan(segment.first, segment.count);
            if (segment.header == number_ && screen_.clears(rounded, named)) {
                return;
            }
            for (const std::uint32_t value : named) {
                const Bevel bevel{segment.header, value};
                const BevelLimit limit = limitOf(triangle, bevel);
                const Vector3d heights = corners.col(0) * limit.normal.x() +
                                         corners.col(1) * limit.normal.y() +
                                         corners.col(2) * limit.normal.z();
                if (std::max(heights[0], std::max(heights[1], heights[2])) > limit.distance) {
                    reportPlane(triangle, bevel);
                }
            }
        });
        if (!ends) {
            report({"bevel-stream", bevelFix},
                   "the bevel list of triangle {} does not end within the header's {} values, which crashes "
                   "the game",
                   triangle, bevels_.size());
        }
    }

    BevelLimit limitOf(std::size_t triangle, const Bevel& bevel) {
        const TriColl& other = collision_.table.headers[bevel.header];
        if (bevel.triangle >= other.record.triangleCount) {
            report({"bevel-triangle", bevelFix},
                   "a bevel of triangle {} refers to triangle {} of header {}, which has {}; that crashes "
                   "the game",
                   triangle, bevel.triangle, bevel.header, other.record.triangleCount);
        }
        const std::optional<Triangle> named = collision_.corners(bevel);
        return named ? BevelLimit((*named)[0].cast<double>(), (*named)[1].cast<double>(),
                                  (*named)[2].cast<double>())
                     : BevelLimit();
    }

    void reportPlane(std::size_t triangle, const Bevel& bevel) {
        const std::optional<Triangle> corners = header_.corners(triangle);
        if (const std::optional<Triangle> named = collision_.corners(bevel); named && corners) {
            report({"bevel-plane", bevelFix},
                   "triangle {} is {:.3g} units in front of its bevel, triangle {} of header {}, so hulls "
                   "sink into it",
                   triangle, heightsAbove(named->front(), frontNormal(*named), *corners).maxCoeff(),
                   bevel.triangle, bevel.header);
        }
    }

    void checkNodes() {
        part_ = {};
        if (header_.nodeCount() > 0 && !header_.hasNodeSpace()) {
            report({"node-scale", nodeFix},
                   "its scale ({}) and origin do not define a valid position for its nodes",
                   header_.record.scale);
            return;
        }
        // That Titanfall's nodes are laid out as Titanfall 2's is only a hypothesis.
        const auto severity = collision_.lumps.version == titanfall1Version ? Problem::Severity::Warning
                                                                            : Problem::Severity::Error;
        const std::vector<double> overhangs = nodeOverhangs(header_);
        for (std::size_t node = 0; node < overhangs.size(); ++node) {
            if (const double overhang = overhangs[node]; overhang > nodeMargin) {
                part_ = handleOf(kind::node, number_, node);
                report({"node-bounds", nodeFix, severity},
                       "node {} does not enclose its triangles: they extend beyond it by {:.3g} units, which "
                       "leaves a hole",
                       node, overhang);
            }
        }
    }

    const Collision& collision_;
    std::uint32_t number_;
    const TriColl& header_;
    BevelReader bevels_;
    std::vector<std::uint16_t> values_;
    std::vector<Vector3d> points_;
    /// By triangle.
    std::vector<std::uint8_t> sound_;
    BevelScreen screen_;
    Box bounds_;
    /// What is being checked; null for the header as a whole.
    Handle part_;
    std::vector<Problem> problems_;
    std::vector<std::size_t> repeats_;
};

} // namespace

HeaderFindings checkHeader(const Collision& collision, std::uint32_t number) {
    return HeaderChecker(collision, number).run();
}

} // namespace trestle::titanfall
