#include "formats/ratchet/collision/collision_check.h"
#include "tests/formats/ratchet/fixtures.h"
#include "tests/support/geometry_totals.h"

#include <random>
#include <set>

namespace trestle::ratchet {

class MeshTest : public QObject {
    Q_OBJECT

    Snapshot level_ = openSample();
    ByteView block_ = stateOf(*level_).collision().source().block;

    static CollisionFace triangleOf(const Vector3& first, const Vector3& second, const Vector3& third) {
        return CollisionFace::of(first, second, third, 5);
    }

    static float areaOf(const std::vector<CollisionFace>& faces) {
        test::GeometryTotals totals;
        for (const CollisionFace& face : faces) {
            for (int half = 0; half < face.triangleCount(); ++half) {
                totals.add(face.triangle(half));
            }
        }
        return static_cast<float>(totals.area);
    }

private slots:
    void theSamplesMatch() {
        for (const char* name : {"rac1_level.wad", "rac2_level.wad", "rac3_level.wad"}) {
            const Snapshot level = ratchetOnly().open(sample(name));
            const CollisionMesh& mesh = stateOf(*level).collision().opened()->mesh();
            const QJsonValue counts = expectedOf(name)["counts"];
            QCOMPARE(std::ssize(mesh.leaves), counts["collision_cells"].toInt());
            QCOMPARE(std::ssize(mesh.faces), counts["collision_faces"].toInt());
            QCOMPARE(std::ssize(mesh.listed), counts["collision_faces_stored"].toInt());
            test::GeometryTotals totals;
            totals.add(sceneOf(*level), "collision");
            QCOMPARE(totals.differenceFrom(expectedOf(name)["collision"]), "");

            Verification verification;
            verifyCollision(stateOf(*level).collision().source(), verification);
            QCOMPARE(verification.disagreements, std::vector<std::string>());
            QCOMPARE(verification.notes, std::vector<std::string>());
        }
    }

    void onlyChangedCellsAreEncodedAndTheWallsStay() {
        Bytes marked(block_.begin(), block_.end());
        const CollisionLeaf first = readCollision(marked).leaves.front();
        marked[first.offset + first.size - 1] = 0xAB;
        const CollisionMesh mesh = readCollision(marked);
        QVERIFY(!writeCollision(mesh, {.added = {mesh.faces[0]}}));

        CollisionChange change{.added =
                                   storablePieces(triangleOf({200, 200, 9}, {200, 260, 9}, {260, 200, 9}))};
        const Bytes written = writeCollision(mesh, change).value();
        const CollisionMesh after = readCollision(written);
        QCOMPARE(after.faces.size(), mesh.faces.size() + change.added.size());
        for (const CollisionLeaf& leaf : mesh.leaves) {
            const CollisionLeaf& moved = *after.leafOf(leaf.cell);
            QVERIFY(sameBytes(after.block.subspan(moved.offset, moved.size),
                              mesh.block.subspan(leaf.offset, leaf.size)));
        }
        QVERIFY(after.meshEnd > mesh.meshEnd && after.meshEnd % 0x40 == 0);
        QVERIFY(sameBytes(after.block.subspan(after.meshEnd), mesh.block.subspan(mesh.meshEnd)));
    }

    void halfAQuadIsDroppedAndGoesWithItsQuad() {
        const CollisionFace quad{{Vector3(9, 9, 9), {9, 14, 9}, {14, 14, 9}, {14, 9, 9}}, 4};
        const Bytes block = newCollisionBlock(std::array{quad, quad.half(1)});
        const CollisionMesh mesh = readCollision(block);
        QVERIFY(mesh.faces.all() == std::vector{quad});
        QVERIFY(mesh.listed.size() > mesh.leaves.size());
        QVERIFY(readCollision(writeCollision(mesh, {.removed = {true}}).value()).leaves.empty());
    }

    void aFaceIsInEveryCellThatItTouches() {
        QCOMPARE(cellsTouchedBy(triangleOf({9, 9, 8}, {9, 10, 8}, {10, 9, 8})).size(), 2U);
        QCOMPARE(cellsTouchedBy(triangleOf({8, 8, 8}, {9, 10, 9}, {10, 9, 9})).size(), 8U);
        QCOMPARE(cellsTouchedBy(triangleOf({0, 0, 0}, {0, 1, 0}, {1, 0, 0})).size(), 1U);
        QCOMPARE(cellsTouchedBy(triangleOf({1, 2, 1}, {21, 22, 1}, {11, 12, 1})).size(), 11U);
        std::mt19937 random(1);
        const auto near = [&](const Vector3& point, float reach) {
            const Vector3 step(random() % 1000, random() % 1000, random() % 1000);
            return roundedCorner(point + step * reach / 1000);
        };
        for (int round = 0; round < 60; ++round) {
            const Vector3 start = near({40, 40, 40}, 20);
            const CollisionFace face =
                triangleOf(start, near(start, round % 2 == 0 ? 0.2F : 20), near({40, 40, 40}, 20));
            const std::vector<GridCell> cells = cellsTouchedBy(face);
            for (int step = 0; step < 17 * 17; ++step) {
                const Vector3 onEdge = start + (face.corners[1] - start) * (step % 17) / 16;
                const Eigen::Vector3<std::uint16_t> cell =
                    ((onEdge + (face.corners[2] - onEdge) * (step / 17) / 16) / 4).cast<std::uint16_t>();
                QVERIFY(std::ranges::binary_search(cells, GridCell{cell.z(), cell.y(), cell.x()}));
            }
        }
    }

    void aLargeFaceIsSplitWithoutCracks() {
        const CollisionFace quad{{Vector3(3, 5, 7), {3, 150, 40}, {170, 150, 90}, {170, 5, 57}}, 4, 0x8C};
        const Bytes block = newCollisionBlock(std::array{quad});
        const std::vector<CollisionFace> faces = readCollision(block).faces.all();
        VERIFY_NEAR(areaOf(faces), areaOf({quad}), 5);
        std::set<std::array<float, 4>> edges;
        for (const CollisionFace& face : faces) {
            QVERIFY(face.type == quad.type && face.normal().dot(quad.normal()) > 0.99F);
            for (int corner = 0; corner < 3; ++corner) {
                const Vector3& next = face.corners[(corner + 1) % 3];
                edges.insert({face.corners[corner].x(), face.corners[corner].y(), next.x(), next.y()});
            }
        }
        for (const std::array<float, 4>& edge : edges) {
            const bool onRim = (edge[0] == edge[2] && (edge[0] == 3 || edge[0] == 170)) ||
                               (edge[1] == edge[3] && (edge[1] == 5 || edge[1] == 150));
            QVERIFY(onRim || edges.contains({edge[2], edge[3], edge[0], edge[1]}));
        }
    }

    void whatPassesALimitIsRefusedWithItsPlace() {
        VERIFY_CONTAINS(test::errorOf([] {
                            newCollisionBlock(std::array{triangleOf({1, 1, 1}, {1, 2, 1}, {-3, 1, 1})});
                        }),
                        "reaches -3, 1, 1");
        std::vector<CollisionFace> crowd;
        for (int layer = 0; layer < 86; ++layer) {
            const float z = 9 + static_cast<float>(layer) / 64;
            crowd.push_back(triangleOf({5, 13, z}, {5, 14, z}, {6, 13, z}));
        }
        VERIFY_CONTAINS(test::errorOf([&] { newCollisionBlock(crowd); }), "cell 1, 3, 2 (around 6, 14, 10)");
        crowd.pop_back();
        const Bytes full = newCollisionBlock(crowd);
        QCOMPARE(readCollision(full).faces.size(), 85U);
    }

    void damageIsAnErrorOrStillAMesh() {
        std::mt19937 random(2);
        int refused = 0;
        for (int round = 0; round < 300; ++round) {
            Bytes damaged(block_.begin(), block_.end());
            damaged[random() % (round % 2 == 0 ? 0x200 : damaged.size())] = random();
            const QString error =
                test::errorOf([&] { writeCollision(readCollision(damaged), {.rebuild = true}); });
            QVERIFY2(error.isEmpty() || error.contains("collision"), qPrintable(error));
            refused += error.isEmpty() ? 0 : 1;
        }
        QVERIFY(refused > 50);
    }

    void aDamagedBlockIsAProblemAndIsSavedAsItWas() {
        Dissected parts = dissectedSample();
        const auto offset = loadUnchecked<std::uint32_t>(&parts.index[0x14]);
        store<std::uint16_t>(parts.core, offset + 0x42, 0xFFFF);
        const Snapshot level = openBytes(parts.assembled());
        VERIFY_CONTAINS(rulesOf(level), "collision-damaged");
        VERIFY_CONTAINS(test::errorOf([&] { level->trace({}); }), "the Z node runs to cell");
        const std::shared_ptr<Document> moved = level->clone();
        moved->apply(moveBy(tieAt(level, 0), 3));
        QCOMPARE(Dissected(savedBytes(moved, {.rebuild = true})).core, parts.core);
    }
};

TRESTLE_SUITE(MeshTest)

} // namespace trestle::ratchet

#include "mesh_test.moc"
