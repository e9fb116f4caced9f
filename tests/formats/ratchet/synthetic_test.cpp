#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/document/level_document.h"
#include "formats/ratchet/tables/handles.h"
#include "tests/formats/ratchet/fixtures.h"
#include "tests/formats/ratchet/synthetic/synthetic_class.h"
#include "tests/formats/ratchet/synthetic/synthetic_level.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace trestle::ratchet {
namespace {

/// What the packets draw, however their vertices are stored.
std::vector<std::pair<int, TieVertex>> drawnCorners(const std::vector<TiePacket>& packets) {
    std::vector<std::pair<int, TieVertex>> corners;
    for (const TiePacket& packet : packets) {
        for (const TieStrip& strip : packet.strips) {
            for (std::size_t last = 2; last < strip.count; ++last) {
                for (const std::uint16_t vertex : packet.triangle(strip, last)) {
                    corners.emplace_back(strip.material, packet.vertices[vertex]);
                }
            }
        }
    }
    return corners;
}

float distanceTo(const Lod& lod, const Vector3& point) {
    float shortest = INFINITY;
    for (const Mesh& mesh : lod.meshes) {
        for (std::size_t index = 0; index < mesh.triangleCount(); ++index) {
            shortest = std::min(shortest, (closestPoint(mesh.triangle(index), point) - point).norm());
        }
    }
    return shortest;
}

} // namespace

class SyntheticTest : public QObject {
    Q_OBJECT

private slots:
    void writtenClassesReadBack() {
        const Bytes blob = test::contentOf(sample("rac1_tie_class.bin"));
        TieClass clamped = syntheticClass(7);
        clamped.materials[0].clampT = true;
        clamped.lods[1].clear();
        clamped.lods[2][0].strips[0].flipped = true;
        for (const TieClass& given : {readTieClass({blob, "class"}), syntheticClass(1), clamped}) {
            const Bytes written = writeTieClass(given);
            const TieClass read = readTieClass({written, "class"});
            QVERIFY(looksLikeTieClass(written));
            QVERIFY(read.materials == given.materials && read.normals == given.normals &&
                    read.distances == given.distances);
            for (std::size_t lod = 0; lod < lodCount; ++lod) {
                QVERIFY(drawnCorners(read.lods[lod]) == drawnCorners(given.lods[lod]));
            }
        }
    }

    void clampModesReachTheMaterial() {
        TieClass clamped = syntheticClass(7);
        clamped.materials[0].clampT = true;
        const Material material =
            sceneOf(*openBytes(writeTieClass(clamped))).nodes[0].model->lods[0].meshes[0].material;
        QVERIFY(!material.clampU && material.clampV);
    }

    void aWrittenPacketIsLaidOutLikeTheSample() {
        const Bytes blob = test::contentOf(sample("rac1_tie_class.bin"));
        const ByteReader table = ByteReader(blob, "class").rest(0x140, "table");
        const StoredPacket stored = writeTiePacket(readTiePacket(table, 0, 4));
        QVERIFY(sameBytes(ByteView(stored.header).subspan(4), table.view(4, 12, "header")));
        Bytes expected;
        append(expected, table.view(table.read<std::int32_t>(0, "offset"), std::ssize(stored.data), "data"));
        // The sample has filler in the pad of its fat vertices, which follow 10 dinky ones.
        for (std::size_t fat = 0; fat < 21; ++fat) {
            store<std::int16_t>(expected, 0x40 + 10 * dinkyVertexSize + fat * fatVertexSize + 14, 0);
        }
        QVERIFY(stored.data == expected);
    }

    void aLoneFatTriangleFillsItsPhases() {
        const TiePacket packet{.vertices = {{.position = {1}, .fat = true},
                                            {.position = {2}, .fat = true},
                                            {.position = {3}, .fat = true}},
                               .strips = {{.count = 3}},
                               .corners = {0, 1, 2}};
        const Bytes blob = writeTieClass({.lods = {{{packet}}}, .materials = {{}}});
        const TieClass read = readTieClass({blob, "class"});
        QCOMPARE(read.lods[0][0].verticesByPhase, (std::array{4, 0, 3, 1}));
        QVERIFY(drawnCorners(read.lods[0]) == drawnCorners({packet}));
    }

    void theLevelHasRetailSize() {
        const Snapshot level = openBytes(syntheticLevel());
        QCOMPARE(rulesOf(level), "");
        QCOMPARE(level->objects(tieKind).size(), 2350U);
        QCOMPARE(level->objects(tieClassKind).size(), 95U);
        std::size_t triangles = 0;
        for (const Handle tieClass : level->objects(tieClassKind)) {
            for (const auto& lod : stateOf(*level).decodedClass(classNumberOf(tieClass))->lods) {
                triangles += triangleCountOf(lod);
            }
        }
        VERIFY_NEAR(static_cast<double>(triangles) / 95, 920, 90);
        QVERIFY(Box(Vector3::Zero(), Vector3::Constant(1024)).contains(level->summary().bounds));
    }

    void eachLodMorphsOntoTheNext() {
        const auto model = sceneOf(*openBytes(writeTieClass(syntheticClass(3)))).nodes[0].model;
        for (std::size_t lod = 0; lod < 2; ++lod) {
            const Mesh& mesh = model->lods[lod].meshes[0];
            std::array<float, 2> gaps{};
            for (std::size_t vertex = 0; vertex < std::min<std::size_t>(mesh.positions.size(), 40);
                 ++vertex) {
                for (const int morph : {0, 1}) {
                    gaps[morph] =
                        std::max(gaps[morph], distanceTo(model->lods[lod + 1], mesh.position(vertex, morph)));
                }
            }
            QVERIFY(gaps[0] > 0.01F && gaps[1] < 0.002F);
        }
    }

    void growthStopsAtTheGamesLimit() {
        Snapshot level = openBytes(syntheticLevel(2, gameMaxTies - 1));
        level = withCopies(level, 1);
        QCOMPARE(rulesOf(level), "");
        VERIFY_CONTAINS(test::errorOf([&] { withCopies(level, 1); }), "room for 8191");
    }

    void snapshotsShareFacesAndKeepTheReleasedForm() {
        const Snapshot level = openBytes(syntheticLevel(2, 20));
        const Handle tie = level->objects(tieKind).front();
        const Snapshot first = edited(level, moveBy(tie, 1));
        CollisionState second = stateOf(*first).collision();
        const CollisionState& kept = stateOf(*first).collision();
        const std::vector<FaceRef> faces = kept.facesOf(tie.key);
        QVERIFY(faces.size() > 1);
        const auto released = [&](const CollisionState& state) {
            return state.edits().blocks[faces[0].block]->at(faces[0].part);
        };
        QVERIFY(released(second).world == kept.shapeOf(faces[0]) && !released(second).deleted);
        second.change(faces[0]).deleted = true;
        QVERIFY(released(second).deleted && !released(kept).deleted);
        QCOMPARE(second.editOf(faces[1]), kept.editOf(faces[1]));
    }

    void aLargerLevelStaysEditableAndItsSnapshotsSmall() {
        std::vector<Snapshot> history{openBytes(syntheticLevel(3, 23500))};
        const std::vector<Handle> ties = history[0]->objects(tieKind);
        QCOMPARE(rulesOf(history[0]), "console-memory too-many-ties");
        VERIFY_CONTAINS(test::errorOf([&] { withCopies(history[0], 1); }), "room for 8191");
#ifdef __GLIBC__
        // The first edit decodes the collision.
        history.push_back(edited(history.back(), moveBy(ties[1], 1)));
        const std::size_t before = mallinfo2().uordblks;
        for (std::size_t edit = 0; edit < 1000; ++edit) {
            history.push_back(edited(history.back(),
                                     edit % 2 == 0 ? moveBy(ties[23 * edit], 1) : Delete{{ties[23 * edit]}}));
            QCOMPARE(history.back()->keyText(ties.back()), std::to_string(23499 - (edit + 1) / 2));
        }
        const std::size_t after = mallinfo2().uordblks;
        QVERIFY2(after < before + 10'000'000, qPrintable(QString::number(after - before)));
#endif
    }
};

TRESTLE_SUITE(SyntheticTest)

} // namespace trestle::ratchet

#include "synthetic_test.moc"
