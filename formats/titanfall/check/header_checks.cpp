#include "formats/titanfall/check/header_checks.h"

#include "formats/titanfall/derive/bevel_rule.h"
#include "formats/titanfall/derive/node_fit.h"
#include "formats/titanfall/map/handles.h"

namespace trestle::titanfall {
namespace {

class HeaderChecker {
public:
    HeaderChecker(const Collision& collision, std::uint32_t number)
        : collision_(collision), number_(number), header_(collision.table.headers[number]),
          bevels_(collision.bevels(number)) {}

    std::vector<Problem> run() {
        checkRuns();
        if (header_.hasGeometry()) {
            for (std::size_t triangle = 0; triangle < header_.triangleCount(); ++triangle) {
                checkTriangle(triangle);
            }
            checkNodes();
        }
        for (std::size_t place = 0; place < problems_.size(); ++place) {
            problems_[place].message +=
                repeats_[place] > 0 ? fmt::format(" (and {} more like it)", repeats_[place]) : "";
        }
        return std::move(problems_);
    }

private:
    struct Rule {
        std::string_view name;
        std::string_view fix;
        Problem::Severity severity = Problem::Severity::Error;
    };

    static constexpr std::string_view dropFix = "Remove the broken triangles";
    static constexpr std::string_view nodeFix = "Refit the nodes";
    static constexpr std::string_view bevelFix = "Choose the bevels again";

    template <typename... Args>
    void report(const Rule& rule, fmt::format_string<Args...> message, Args&&... args) {
        const std::size_t place = std::ranges::find(problems_, rule.name, &Problem::rule) - problems_.begin();
        if (place < problems_.size()) {
            ++repeats_[place];
            return;
        }
        problems_.push_back({rule.severity, handleOf(kind::tricoll, number_), std::string(rule.name),
                             fmt::format(message, std::forward<Args>(args)...), std::string(rule.fix)});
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
            report({rule.name, textures > 0 ? "Give it the first texture" : ""}, "it names texture {} of {}",
                   record.texture, textures);
        }
    }

    void checkTriangle(std::size_t triangle) {
        const TriangleWord word = header_.word(triangle);
        const std::optional<Triangle> corners = header_.corners(triangle);
        if (corners) {
            checkHeightBits(triangle, word, *corners);
        } else if (const std::uint32_t last = std::ranges::max(word.corners());
                   last >= header_.vertexCount()) {
            report({"vertex-range", dropFix}, "triangle {} uses vertex {} of {}", triangle, last,
                   header_.vertexCount());
        } else {
            report({"vertex-value", dropFix},
                   "a corner of triangle {} is no number, or is far outside any map", triangle);
        }
        if (bevels_.size() == header_.record.bevelValueCount) {
            checkBevels(triangle, corners);
        }
    }

    void checkHeightBits(std::size_t triangle, TriangleWord word, const Triangle& corners) {
        constexpr float tolerance = 1.0F / 32;
        const auto [lowest, highest] = std::minmax({corners[0].z(), corners[1].z(), corners[2].z()});
        if (word.lowestCorner() > 2 || corners[word.lowestCorner()].z() > lowest + tolerance ||
            corners[word.highestCorner()].z() < highest - tolerance) {
            report({"height-bits", "Set the bits again", Problem::Severity::Warning},
                   "triangle {} names the wrong lowest or highest corner, so hits may be missed", triangle);
        }
    }

    void checkBevels(std::size_t triangle, const std::optional<Triangle>& corners) {
        const std::vector<TriColl>& headers = collision_.table.headers;
        const bool ends = bevels_.forSegments(triangle, [&](const BevelReader::Segment& segment) {
            if (segment.header >= headers.size()) {
                report({"bevel-header", bevelFix},
                       "a bevel of triangle {} names header {} of {}, which crashes the game", triangle,
                       segment.header, headers.size());
                return;
            }
            for (std::size_t place = segment.first; place < segment.first + segment.count; ++place) {
                checkBevel(triangle, corners, {segment.header, bevels_.value(place)});
            }
        });
        if (!ends) {
            report({"bevel-stream", bevelFix},
                   "the bevel list of triangle {} does not end within the header's {} values, which crashes "
                   "the game",
                   triangle, bevels_.size());
        }
    }

    void checkBevel(std::size_t triangle, const std::optional<Triangle>& corners, const Bevel& bevel) {
        constexpr double allowed = bevelTolerance + 1.0 / 512;
        const TriColl& other = collision_.table.headers[bevel.header];
        if (bevel.triangle >= other.record.triangleCount) {
            report(
                {"bevel-triangle", bevelFix},
                "a bevel of triangle {} names triangle {} of header {}, which has {}; that crashes the game",
                triangle, bevel.triangle, bevel.header, other.record.triangleCount);
        } else if (const std::optional<Triangle> named = collision_.corners(bevel); named && corners) {
            if (const double height = heightsAbove(*named, frontNormal(*named), *corners).maxCoeff();
                height > allowed) {
                report({"bevel-plane", bevelFix},
                       "triangle {} is {:.3g} units in front of its bevel, triangle {} of header {}, so "
                       "hulls sink into it",
                       triangle, height, bevel.triangle, bevel.header);
            }
        }
    }

    void checkNodes() {
        if (header_.nodeCount() > 0 && !header_.hasNodeSpace()) {
            report({"node-scale", nodeFix}, "its scale ({}) and origin give its nodes no place in the world",
                   header_.record.scale);
            return;
        }
        // That Titanfall's nodes are laid out as Titanfall 2's is only a hypothesis.
        const auto severity = collision_.lumps.version == titanfall1Version ? Problem::Severity::Warning
                                                                            : Problem::Severity::Error;
        const std::vector<Box> below = boundsBelowNodes(header_);
        for (std::size_t node = 0; node < below.size(); ++node) {
            if (const double overhang = overhangOf(header_, node, below[node]); overhang > nodeMargin) {
                report({"node-bounds", nodeFix, severity},
                       "node {} does not enclose its triangles: they stick out by {:.3g} units, which leaves "
                       "a hole",
                       node, overhang);
            }
        }
    }

    const Collision& collision_;
    std::uint32_t number_;
    const TriColl& header_;
    BevelReader bevels_;
    std::vector<Problem> problems_;
    std::vector<std::size_t> repeats_;
};

} // namespace

std::vector<Problem> checkHeader(const Collision& collision, std::uint32_t number) {
    return HeaderChecker(collision, number).run();
}

} // namespace trestle::titanfall
