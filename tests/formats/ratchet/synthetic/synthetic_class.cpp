#include "tests/formats/ratchet/synthetic/synthetic_class.h"

#include "tests/formats/ratchet/synthetic/dice.h"

namespace trestle::ratchet {
namespace {

constexpr float halfTurn = std::numbers::pi_v<float>;

/// A tube: `around` is an angle, and `along` runs from 0 to 1.
using Surface = std::function<Vector3(float around, float along)>;

Vector3 onRing(float around, float radius, float z) {
    return {radius * std::cos(around), radius * std::sin(around), z};
}

Surface chooseSurface(Dice& dice) {
    const float width = dice.between(0.8F, 2.4F);
    const float height = dice.between(3, 9);
    const float phase = dice.between(0, 2 * halfTurn);
    const auto tower = [=](float around, float along) {
        const float roof = std::min(1.0F, 4.04F - 4 * along);
        return onRing(around, width * roof * (1 + 0.15F * std::sin(11 * along + phase)),
                      1.4F * height * along);
    };
    const auto boulder = [=](float around, float along) {
        const float bump = 1 + 0.2F * std::sin(3 * around + phase) * std::sin(7 * along + phase);
        return onRing(around, 1.3F * width * bump * (0.02F + std::sin(halfTurn * along)),
                      width * (0.6F - std::cos(halfTurn * along)));
    };
    const auto arch = [=](float around, float along) {
        const Vector3 section = onRing(around, 0.4F * width, 0);
        const float reach = 0.6F * height + section.x();
        return Vector3(reach * std::cos(halfTurn * along), section.y(), reach * std::sin(halfTurn * along));
    };
    const auto wall = [=](float around, float along) {
        const Vector3 ring = onRing(around, 1, 0);
        const Vector3 square = ring / ring.cwiseAbs().maxCoeff();
        return Vector3(0.6F * height * square.x(),
                       0.4F * width * square.y() * std::min(1.0F, 8.05F - 8 * along), 2 * width * along);
    };
    const auto tree = [=](float around, float along) {
        const float crown =
            along < 0.3F ? 0.2F : (1.01F - along) * (1.8F + 0.4F * std::sin(19 * along + phase));
        return onRing(around, width * crown * (1 + 0.1F * std::sin(5 * around)), 1.3F * height * along);
    };
    return std::array<Surface, 5>{tower, boulder, arch, wall, tree}[dice.below(5)];
}

Short3 toShorts(const Vector3& exact) {
    const Eigen::Array<std::int16_t, 3, 1> whole = exact.array().round().cast<std::int16_t>();
    return {whole[0], whole[1], whole[2]};
}

/// Evenly over the sphere, on a spiral.
Vector3 slotDirection(std::size_t slot) {
    constexpr float goldenAngle = 2.39996F;
    const float z = 1 - (2 * static_cast<float>(slot) + 1) / lightSlotCount;
    return onRing(goldenAngle * static_cast<float>(slot), std::sqrt(1 - z * z), z);
}

/// The surface sampled on LOD 0's grid. LOD 1 takes every second point, and LOD 2 every fourth.
class ClassBuilder {
public:
    explicit ClassBuilder(Dice& dice)
        : surface_(chooseSurface(dice)), columns_(4 * (4 + dice.below(4))), rows_(4 * (3 + dice.below(3))) {
        for (int row = 0; row <= rows_; ++row) {
            for (int column = 0; column <= columns_; ++column) {
                points_.push_back(sample(column, row));
                scale_ = std::max(scale_, points_.back().position.cwiseAbs().maxCoeff() * 1024 / 16000);
            }
        }
    }

    float scale() const { return scale_; }

    std::vector<TiePacket> packets(std::size_t lod, int materials) const {
        constexpr int quadsPerStrip = 8;
        const int step = 1 << lod;
        std::vector<TiePacket> result(1);
        for (int first = 0; first < columns_; first += quadsPerStrip * step) {
            for (int row = 0; row < rows_; row += step) {
                const Strip strip{first, std::min(first + quadsPerStrip * step, columns_), row, step,
                                  row / 4 * materials / (rows_ / 4)};
                if (TiePacket fuller = withStrip(result.back(), strip); fitsVectorUnit(fuller)) {
                    result.back() = std::move(fuller);
                } else {
                    result.push_back(withStrip({}, strip));
                }
            }
        }
        return result;
    }

private:
    struct Point {
        Vector3 position;
        std::uint8_t slot = 0;
    };

    struct Strip {
        int firstColumn;
        int lastColumn;
        int row;
        int step;
        int material;
    };

    Point sample(int column, int row) const {
        constexpr float nudge = 0.01F;
        const float around =
            2 * halfTurn * static_cast<float>(column % columns_) / static_cast<float>(columns_);
        const float along = static_cast<float>(row) / static_cast<float>(rows_);
        const Vector3 normal = (surface_(around + nudge, along) - surface_(around - nudge, along))
                                   .cross(surface_(around, along + nudge) - surface_(around, along - nudge));
        Point point{surface_(around, along)};
        for (std::size_t slot = 1; slot < lightSlotCount; ++slot) {
            if (slotDirection(slot).dot(normal) > slotDirection(point.slot).dot(normal)) {
                point.slot = slot;
            }
        }
        return point;
    }

    const Point& at(int column, int row) const { return points_[row * (columns_ + 1) + column]; }

    /// A point that the next LOD lacks morphs to the middle of the edge or diagonal that passes it there.
    TieVertex vertexAt(int column, int row, int step) const {
        const int columnOff = step < 4 ? column % (2 * step) : 0;
        const int rowOff = step < 4 ? row % (2 * step) : 0;
        const Point& point = at(column, row);
        const Point& before = at(column - columnOff, row - rowOff);
        const Point& after = at(column + columnOff, row + rowOff);
        return {
            toShorts(point.position * 1024 / scale_),
            toShorts(((before.position + after.position) / 2 - point.position) * 1024 / scale_),
            {static_cast<std::int16_t>(column * 3 * 4096 / columns_), static_cast<std::int16_t>(row * 1024)},
            {point.slot, before.slot, after.slot},
            columnOff + rowOff != 0};
    }

    TiePacket withStrip(TiePacket packet, const Strip& strip) const {
        const std::size_t first = packet.corners.size();
        for (int column = strip.firstColumn; column <= strip.lastColumn; column += strip.step) {
            for (const int row : {strip.row + strip.step, strip.row}) {
                const TieVertex vertex = vertexAt(column, row, strip.step);
                packet.corners.push_back(std::ranges::find(packet.vertices, vertex) -
                                         packet.vertices.begin());
                if (packet.corners.back() == packet.vertices.size()) {
                    packet.vertices.push_back(vertex);
                }
            }
        }
        packet.strips.push_back({static_cast<std::uint8_t>(strip.material), false,
                                 static_cast<std::uint16_t>(first),
                                 static_cast<std::uint16_t>(packet.corners.size() - first)});
        return packet;
    }

    Surface surface_;
    int columns_;
    int rows_;
    std::vector<Point> points_;
    float scale_ = 0;
};

} // namespace

TieClass syntheticClass(std::int32_t number) {
    Dice dice(number);
    const ClassBuilder builder(dice);
    const int materials = 1 + dice.below(3);
    const std::array<ClassDistances, 4> distances{{{10, 20, 30}, {10, 20, 1024}, {20, 40, 60}, {30, 60, 90}}};
    TieClass tieClass{.distances = distances[dice.below(distances.size())],
                      .materials = std::vector<TieMaterial>(materials),
                      .scale = builder.scale(),
                      .number = number};
    for (std::size_t slot = 0; slot < lightSlotCount; ++slot) {
        tieClass.normals[slot] = toShorts(32767 * slotDirection(slot));
    }
    for (std::size_t lod = 0; lod < lodCount; ++lod) {
        tieClass.lods[lod] = builder.packets(lod, materials);
    }
    return tieClass;
}

} // namespace trestle::ratchet
