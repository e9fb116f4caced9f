#include "formats/ratchet/collision/collision_grid.h"

#include "core/base/error.h"

namespace trestle::ratchet {
namespace {

/// The first and last cell of one axis.
std::pair<int, int> cellSpan(double low, double high) {
    constexpr int last = static_cast<int>(collisionExtent / collisionCellSize) - 1;
    return {std::max(static_cast<int>(std::ceil(low / collisionCellSize)) - 1, 0),
            std::min(static_cast<int>(std::floor(high / collisionCellSize)), last)};
}

/// The separating axes of a triangle and a cube, other than the cube's own. Exact for rounded corners.
class CubeTest {
public:
    CubeTest(const Triangle& triangle, double halfSide) {
        const std::array<Eigen::Vector3d, 3> corners{triangle[0].cast<double>(), triangle[1].cast<double>(),
                                                     triangle[2].cast<double>()};
        for (int place = 0; place < std::ssize(axes_); ++place) {
            const Eigen::Vector3d edge = corners[(place + 1) % 3] - corners[place % 3];
            const Eigen::Vector3d direction =
                edge.cross(place == 0 ? Eigen::Vector3d(corners[2] - corners[0])
                                      : Eigen::Vector3d(Eigen::Vector3d::Unit((place - 1) / 3)));
            const Eigen::Vector3d along(direction.dot(corners[0]), direction.dot(corners[1]),
                                        direction.dot(corners[2]));
            const double reach = halfSide * direction.cwiseAbs().sum();
            axes_[place] = {direction, along.minCoeff() - reach, along.maxCoeff() + reach};
        }
    }

    bool touches(const Eigen::Vector3d& centre) const {
        return std::ranges::all_of(axes_, [&](const Axis& axis) {
            const double along = axis.direction.dot(centre);
            return along >= axis.low && along <= axis.high;
        });
    }

private:
    struct Axis {
        Eigen::Vector3d direction;
        double low = 0;
        double high = 0;
    };

    std::array<Axis, 10> axes_;
};

void addTouchedCells(std::vector<GridCell>& cells, const Triangle& triangle, double depth) {
    const Vector3 low = triangle[0].cwiseMin(triangle[1]).cwiseMin(triangle[2]);
    const Vector3 high = triangle[0].cwiseMax(triangle[1]).cwiseMax(triangle[2]);
    const auto [firstX, lastX] = cellSpan(low.x() + depth, high.x() - depth);
    const auto [firstY, lastY] = cellSpan(low.y() + depth, high.y() - depth);
    const auto [firstZ, lastZ] = cellSpan(low.z() + depth, high.z() - depth);
    const CubeTest test(triangle, collisionCellSize / 2 - depth);
    for (int z = firstZ; z <= lastZ; ++z) {
        for (int y = firstY; y <= lastY; ++y) {
            for (int x = firstX; x <= lastX; ++x) {
                const GridCell cell{static_cast<std::uint16_t>(z), static_cast<std::uint16_t>(y),
                                    static_cast<std::uint16_t>(x)};
                if (test.touches(cell.centre().cast<double>())) {
                    cells.push_back(cell);
                }
            }
        }
    }
}

/// Whether every cell that the box touches can name every point of it.
bool isWithinCellReach(const Box& box) {
    constexpr float reach = 32;
    for (int axis = 0; axis < 3; ++axis) {
        const auto [first, last] = cellSpan(box.min()[axis], box.max()[axis]);
        if (box.max()[axis] - (static_cast<float>(first) + 0.5F) * collisionCellSize >= reach ||
            (static_cast<float>(last) + 0.5F) * collisionCellSize - box.min()[axis] > reach) {
            return false;
        }
    }
    return true;
}

/// Cuts only edges that are themselves too long, so that the face across an edge is cut at the same points.
void addPieces(std::vector<CollisionFace>& pieces, const CollisionFace& triangle) {
    int longest = -1;
    float length = 0;
    for (int edge = 0; edge < 3; ++edge) {
        const Box box = Box(triangle.corners[edge]).extend(triangle.corners[(edge + 1) % 3]);
        if (box.sizes().isZero(0)) {
            return;
        }
        if (box.sizes().maxCoeff() > length && !isWithinCellReach(box)) {
            longest = edge;
            length = box.sizes().maxCoeff();
        }
    }
    if (longest < 0) {
        pieces.push_back(triangle);
        return;
    }
    const Vector3& from = triangle.corners[longest];
    const Vector3& to = triangle.corners[(longest + 1) % 3];
    const Vector3& opposite = triangle.corners[(longest + 2) % 3];
    const Vector3 middle = roundedCorner((from + to) / 2);
    addPieces(pieces, CollisionFace::of(from, middle, opposite, triangle.type));
    addPieces(pieces, CollisionFace::of(middle, to, opposite, triangle.type));
}

bool isCornerInsideGrid(const Vector3& corner) {
    return (corner.array() >= 0).all() && (corner.array() <= collisionExtent).all();
}

} // namespace

std::string GridCell::text() const {
    const Vector3 place = centre();
    return fmt::format("cell {}, {}, {} (around {}, {}, {})", x, y, z, place.x(), place.y(), place.z());
}

bool isInsideGrid(const CollisionFace& face) {
    return std::ranges::all_of(face.points(), isCornerInsideGrid);
}

void requireInsideGrid(const CollisionFace& face) {
    for (const Vector3& corner : face.points()) {
        if (!isCornerInsideGrid(corner)) {
            fail("a collision face reaches {}, {}, {}, and the game's grid runs from 0 to {}", corner.x(),
                 corner.y(), corner.z(), collisionExtent);
        }
    }
}

std::vector<GridCell> cellsTouchedBy(const CollisionFace& face, double depth) {
    std::vector<GridCell> cells;
    for (int half = 0; half < face.triangleCount(); ++half) {
        addTouchedCells(cells, face.triangle(half), depth);
    }
    std::ranges::sort(cells);
    cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
    return cells;
}

std::vector<CollisionFace> storablePieces(const CollisionFace& face) {
    std::vector<CollisionFace> pieces;
    for (int half = 0; half < face.triangleCount(); ++half) {
        addPieces(pieces, face.half(half));
    }
    if (face.cornerCount == 4 && pieces.size() == 2 && isWithinCellReach(face.bounds())) {
        return {face};
    }
    return pieces;
}

} // namespace trestle::ratchet
