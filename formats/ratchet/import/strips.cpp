#include "formats/ratchet/import/strips.h"

#include <algorithm>

namespace trestle::ratchet {
namespace {

/// An edge has the number of the corner at which it starts.
class Stripper {
public:
    Stripper(const Numbers& corners, std::size_t vertexCount)
        : corners_(corners), across_(corners.size(), noEdge), marks_(corners.size() / 3) {
        const Places edgesFrom(corners, vertexCount);
        for (std::uint32_t edge = 0; edge < corners.size(); ++edge) {
            for (const std::uint32_t other : edgesFrom[corners[turned(edge, 1)]]) {
                if (across_[edge] != noEdge) {
                    break;
                }
                if (across_[other] == noEdge && corners[turned(other, 1)] == corners[edge]) {
                    across_[edge] = other;
                    across_[other] = edge;
                }
            }
        }
        for (std::size_t face = marks_.size(); face-- > 0;) {
            queue(face);
        }
    }

    /// Starts where the fewest neighbours are left, so that few faces end up alone.
    std::vector<Numbers> run() {
        std::vector<Numbers> strips;
        for (std::size_t neighbours = 0; neighbours < seeds_.size();) {
            if (seeds_[neighbours].empty()) {
                ++neighbours;
                continue;
            }
            const std::uint32_t face = seeds_[neighbours].back();
            seeds_[neighbours].pop_back();
            if (marks_[face] != taken) {
                strips.push_back(takeLongestThrough(face));
                neighbours = 0;
            }
        }
        return strips;
    }

private:
    static constexpr std::uint32_t noEdge = UINT32_MAX;
    static constexpr std::uint32_t taken = UINT32_MAX;

    /// The corner that each further face adds, on either side of the seed.
    struct Run {
        std::uint32_t seed = 0;
        Numbers before;
        Numbers after;

        std::size_t faceCount() const { return before.size() + 1 + after.size(); }
    };

    static std::uint32_t turned(std::uint32_t corner, std::uint32_t steps) {
        return corner - corner % 3 + (corner + steps) % 3;
    }

    bool leadsOn(std::uint32_t edge) const {
        return across_[edge] != noEdge && marks_[across_[edge] / 3] != taken;
    }

    void queue(std::uint32_t face) {
        const std::array edges{3 * face, 3 * face + 1, 3 * face + 2};
        seeds_[std::ranges::count_if(edges, [&](std::uint32_t edge) { return leadsOn(edge); })].push_back(
            face);
    }

    void walk(std::uint32_t edge, std::uint32_t turn, Numbers& added) {
        added.clear();
        for (; leadsOn(edge) && marks_[across_[edge] / 3] != attempt_; turn = 3 - turn) {
            const std::uint32_t entry = across_[edge];
            marks_[entry / 3] = attempt_;
            added.push_back(turned(entry, 2));
            edge = turned(entry, turn);
        }
    }

    void explore(std::uint32_t seed, Run& run) {
        run.seed = seed;
        marks_[seed / 3] = ++attempt_;
        walk(turned(seed, 1), 2, run.after);
        walk(seed, 1, run.before);
        // Read from either end, it would start with a face that is wound the wrong way.
        if (run.before.size() % 2 == 1 && run.faceCount() % 2 == 0) {
            run.before.pop_back();
        }
    }

    Numbers takeLongestThrough(std::uint32_t face) {
        explore(3 * face, best_);
        for (std::uint32_t corner = 1; corner < 3; ++corner) {
            explore(3 * face + corner, tried_);
            if (tried_.faceCount() > best_.faceCount()) {
                std::swap(tried_, best_);
            }
        }
        Numbers strip(best_.before.rbegin(), best_.before.rend());
        strip.insert(strip.end(), {best_.seed, turned(best_.seed, 1), turned(best_.seed, 2)});
        strip.insert(strip.end(), best_.after.begin(), best_.after.end());
        if (best_.before.size() % 2 == 1) {
            std::ranges::reverse(strip);
        }
        for (const std::uint32_t corner : strip) {
            marks_[corner / 3] = taken;
        }
        for (std::uint32_t& corner : strip) {
            for (const std::uint32_t edge : {corner, turned(corner, 1), turned(corner, 2)}) {
                if (leadsOn(edge)) {
                    queue(across_[edge] / 3);
                }
            }
            corner = corners_[corner];
        }
        return strip;
    }

    const Numbers& corners_;
    /// For each edge, the one that runs back along it. A third face on an edge has none.
    Numbers across_;
    /// For each face: `taken`, or the last attempt that passed it.
    Numbers marks_;
    std::uint32_t attempt_ = 0;
    /// By their free neighbours when they were queued.
    std::array<Numbers, 4> seeds_;
    Run best_;
    Run tried_;
};

} // namespace

std::vector<Numbers> makeStrips(const Numbers& corners, std::size_t vertexCount) {
    return Stripper(corners, vertexCount).run();
}

} // namespace trestle::ratchet
