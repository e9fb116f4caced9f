#include "formats/exchange/triangulation.h"
#include "tests/support/suite.h"

#include <random>

namespace trestle::test {
namespace {

using FlatOutline = std::vector<Vector2>;

/// Triangles that all face the outline's way and have its area can neither overlap nor reach outside it.
QString coverFault(const FlatOutline& flat, const Matrix3& plane) {
    std::vector<Vector3> outline;
    double wanted = 0;
    for (std::size_t corner = 0; corner < flat.size(); ++corner) {
        const Vector2& next = flat[(corner + 1) % flat.size()];
        wanted += flat[corner].x() * next.y() - flat[corner].y() * next.x();
        outline.emplace_back(plane * Vector3(flat[corner].x(), flat[corner].y(), 0));
    }
    const exchange::Triangulation cut = exchange::triangulate(outline);
    double area = 0;
    double forwards = 0;
    for (const auto& corners : cut.triangles) {
        const Vector3 normal = areaNormalOf({outline[corners[0]], outline[corners[1]], outline[corners[2]]});
        area += normal.norm();
        forwards += normal.dot(plane.col(2));
    }
    const bool covers = std::abs(area - std::abs(wanted)) < 1e-3 && std::abs(forwards - wanted) < 1e-3;
    return covers && !cut.crossesItself ? "" : QString("area %1 of %2").arg(area / 2).arg(wanted / 2);
}

/// From every corner, both ways around, and in planes along and across the axes.
QString faultInAnyForm(FlatOutline flat) {
    const Matrix3 tilted = Eigen::AngleAxisf(1, Vector3(1, 2, 3).normalized()).toRotationMatrix();
    const Matrix3 upright = (Matrix3() << 1, 0, 0, 0, 0, -1, 0, 1, 0).finished();
    for (int way = 0; way < 2; ++way, std::ranges::reverse(flat)) {
        for (std::size_t start = 0; start < flat.size(); ++start) {
            std::rotate(flat.begin(), flat.begin() + 1, flat.end());
            for (const Matrix3& plane : {Matrix3(Matrix3::Identity()), upright, tilted}) {
                if (const QString fault = coverFault(flat, plane); !fault.isEmpty()) {
                    return fault + QString(" from corner %1").arg(start);
                }
            }
        }
    }
    return "";
}

} // namespace

class TriangulationTest : public QObject {
    Q_OBJECT

private slots:
    void floorPlansAreCoveredExactly_data() {
        QTest::addColumn<FlatOutline>("outline");
        QTest::newRow("dart") << FlatOutline{{0, 0}, {4, 0}, {1, 1}, {0, 4}};
        QTest::newRow("ell") << FlatOutline{{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}};
        QTest::newRow("corners in line")
            << FlatOutline{{0, 0}, {1, 0}, {2, 0}, {3, 0}, {3, 3}, {2, 2}, {1, 1}};
        QTest::newRow("repeated corners")
            << FlatOutline{{0, 0}, {0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 1}, {1, 2}, {0, 2}};
        QTest::newRow("cross") << FlatOutline{{1, 0}, {2, 0}, {2, 1}, {3, 1}, {3, 2}, {2, 2},
                                              {2, 3}, {1, 3}, {1, 2}, {0, 2}, {0, 1}, {1, 1}};
        QTest::newRow("spiral") << FlatOutline{{0, 0}, {5, 0}, {5, 5}, {0, 5}, {0, 2}, {3, 2},
                                               {3, 3}, {1, 3}, {1, 4}, {4, 4}, {4, 1}, {0, 1}};
        QTest::newRow("window") << FlatOutline{{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0},
                                               {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}};
        QTest::newRow("two windows") << FlatOutline{{0, 0}, {5, 0}, {4, 1}, {3, 1}, {3, 2}, {4, 2},
                                                    {4, 1}, {5, 0}, {5, 3}, {0, 3}, {0, 0}, {1, 1},
                                                    {1, 2}, {2, 2}, {2, 1}, {1, 1}};
    }

    void floorPlansAreCoveredExactly() {
        QFETCH(FlatOutline, outline);
        QCOMPARE(faultInAnyForm(outline), "");
    }

    /// On a small grid, so that many corners lie on diagonals.
    void skylinesAreCoveredExactly() {
        std::mt19937 random(1);
        for (int round = 0; round < 30; ++round) {
            FlatOutline outline;
            for (const int side : {-1, 1}) {
                for (int column = 0; column < 5; ++column) {
                    const int height = side * static_cast<int>(1 + random() % 3);
                    const int from = side < 0 ? column : 5 - column;
                    outline.emplace_back(from, height);
                    outline.emplace_back(from - side, height);
                }
            }
            QCOMPARE(faultInAnyForm(outline), "");
        }
    }
};

TRESTLE_SUITE(TriangulationTest)

} // namespace trestle::test

#include "triangulation_test.moc"
