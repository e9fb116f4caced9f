#include "core/document/property_value.h"
#include "core/editing/fixes.h"
#include "formats/totem/codec/mesh.h"
#include "tests/formats/totem/stored_rules.h"
#include "tests/support/suite.h"

#include <random>

namespace trestle::totem {
namespace {

constexpr const char* hillsName = "HILLS0.TSURFACE";

bool sceneIsFinite(const Scene& scene) {
    const auto finite = [](const auto& list) {
        return std::ranges::all_of(list, [](const auto& item) { return item.allFinite(); });
    };
    const auto finiteMesh = [&](const Mesh& mesh) {
        return finite(mesh.positions) && finite(mesh.normals) && finite(mesh.uvs) && finite(mesh.morphDeltas);
    };
    return std::ranges::all_of(scene.nodes, [&](const Node& node) {
        return node.transform.matrix().allFinite() && std::isfinite(node.patchSize) &&
               (!node.model || std::ranges::all_of(node.model->lods[0].meshes, finiteMesh));
    });
}

/// Does all that the window might. Only edits may be refused.
void exercise(const Snapshot& level, const Bytes& bytes) {
    Scene scene{.steps = 2};
    level->updateScene(scene, nullptr);
    QVERIFY(sceneIsFinite(scene));
    level->summary();
    level->verify(Progress::unwatched());
    level->trace({{1, 50, 1}, -Vector3::UnitY()});
    for (const char* kind : {"node", "surface", "file"}) {
        for (const Handle object : level->objects(findKind(*level, kind))) {
            describeObject(*level, object, true);
            level->overlay(object, {});
            level->picture(object);
        }
    }
    QVERIFY(savedBytes(*level) == bytes);
    Snapshot changed = level;
    test::errorOf([&] { changed = mendAll(changed, Progress::unwatched()).snapshot; });
    test::errorOf([&] {
        changed = edited(changed, {moveBy(allOfKind(*changed, findKind(*changed, "grip")), 0, 1, 0)});
    });
    test::errorOf([&] { changed = edited(changed, {moveBy(changed->objects(0), 1, 0, 0)}); });
    changed->updateScene(scene, level.get());
    QVERIFY(sceneIsFinite(scene));
    openBytes(savedBytes(*changed))->problems(Progress::unwatched());
}

} // namespace

class DamageTest : public QObject {
    Q_OBJECT

private slots:
    void findsAndMendsEachStaleBound() {
        const std::vector<std::function<void(Surface&)>> harms{
            [](Surface& s) { s.vertices[s.curves[s.walls[0].curve].start].y() += 90; },
            [](Surface& s) { s.tail->bounds[3].sphere.radius = NAN; },
            [](Surface& s) { s.tail->bounds[3].box.toCube(0, 3) += 1; },
            [](Surface& s) { s.tail->bounds.pop_back(); },
            [](Surface& s) { s.tail->grid->cells[0].count = 0; },
            [](Surface& s) { s.tail->grid->counts[0] = 1 << 30; },
            [](Surface& s) { s.walls[2].sphere.radius = 0.1F; },
            [](Surface& s) { s.ledges[1].sphere.radius = 0.1F; },
            [](Surface& s) { s.tail->wallTree[0].sphere.radius = 1; },
            [](Surface& s) { s.header.sphere.radius = 1; }};
        for (const auto& harm : harms) {
            const Snapshot level = harmed(harm).open();
            QCOMPARE(rulesOf(*level), "stale-bounds");
            const RawArchive mended(savedBytes(*mendAll(level, Progress::unwatched()).snapshot));
            QCOMPARE(rulesOf(*mended.open()) + brokenRule(mended), "");
        }
    }

    void findsBadIndicesAndOpenSeams() {
        const std::vector<std::function<void(Surface&)>> harms{
            [](Surface& s) { s.patches[1].curves[2] = 60000; },
            [](Surface& s) { s.patches[1].normals[2] = 63; },
            [](Surface& s) { s.curves[4].endHandle = 283; },
            [](Surface& s) { s.walls[0].curve = 110; },
            [](Surface& s) { s.patches[0].zone = 9999; },
            [](Surface& s) { s.tail->drawOrder[0] = 48; },
            [](Surface& s) {
                s.tail->wallTree[1] = {s.tail->wallTree[1].sphere, 0, {0, 1}};
            }};
        for (const auto& harm : harms) {
            const RawArchive raw = harmed(harm);
            QCOMPARE(rulesOf(*raw.open()), "bad-index");
            exercise(raw.open(), raw.bytes);
        }
        VERIFY_CONTAINS(rulesOf(*harmed([](Surface& s) { s.patches[7].curveOrder ^= 4; }).open()),
                        "open-seam");
    }

    void tellsWhyTheGameMissesAPatch() {
        const Snapshot level =
            harmed([](Surface& s) { std::ranges::fill(s.tail->grid->cells, GridCell()); }).open();
        VERIFY_CONTAINS(QString::fromStdString(level->trace({{-20, 50, 7}, -Vector3::UnitY()}).hole), "grid");
    }

    void findsAndMendsAStaleNode() {
        NodeRecord tube = raw_.node("TUBE0.T3DNODE");
        tube.world(0, 3) += 5;
        tube.surfaceData->bounds[9].sphere.radius = 0;
        const Snapshot level = raw_.with("TUBE0.T3DNODE", tube).open();
        QCOMPARE(rulesOf(*level), "stale-bounds stale-matrix");
        QCOMPARE(brokenRule(RawArchive(savedBytes(*mendAll(level, Progress::unwatched()).snapshot))), "");
    }

    void survivesAParentLoop() {
        NodeRecord district = raw_.node("DISTRICT0.T3DNODE");
        district.parent = raw_.id("DOME0.T3DNODE");
        const RawArchive raw = raw_.with("DISTRICT0.T3DNODE", district);
        const Snapshot level = raw.open();
        QCOMPARE(rulesOf(*level), "parent-loop");
        VERIFY_CONTAINS(test::errorOf([&] {
                            edited(level, {moveBy({named(*level, "node", "PROPS0.T3DNODE")}, 1, 0, 0)});
                        }),
                        "own ancestor");
        exercise(level, raw.bytes);
    }

    void aSkinThatNamesItselfDrawsEachSurfaceOnce() {
        Writer skin(gameCubeOrder);
        skin(ObjectHeader{.objectClass = 3}, 3U, raw_.id("CRATE.TLOD"), raw_.id("DOME0.TSURFACE"),
             raw_.id(hillsName));
        RawArchive raw = raw_.with("CRATE.TLOD", skin.finish());
        store<Id>(raw.bytes, raw.archive.entries[raw.find("CRATE.TLOD")].offset - 12, skinType,
                  gameCubeOrder);
        const Snapshot level = raw.open();
        const Handle top = named(*level, "node", ">TOP.T3DNODE");
        QCOMPARE(level->grips(top).size(), 264U + 283);
        const Handle point = valueOf(*level, partOf(*level, top, "grip", 265), "point").as<Handle>();
        QCOMPARE(idOf(*level, point), "surface/DB:>LEVELS>LVL_1>HILLS0.TSURFACE/point/1");
        const RawArchive saved(savedBytes(*edited(level, {moveBy({point}, 0, 200, 0)})));
        QVERIFY(readSkin(saved.payload(saved.find("CRATE.TLOD")), gameCubeOrder).header.sphere.radius > 190);
        QCOMPARE(saved.node(">TOP.T3DNODE").flags & fileAgainFlag, fileAgainFlag);
        exercise(level, raw.bytes);
    }

    void anUnknownTailIsKeptAndAnEditWarns() {
        const RawArchive raw = harmed([](Surface& s) {
            s.tail.reset();
            s.opaqueTail = Bytes(333, 0xAB);
        });
        const Snapshot level = raw.open();
        QCOMPARE(rulesOf(*level), "unknown-tail");
        QCOMPARE(sceneDifference(sceneOf(*level), sceneOf(*raw_.open())), "");
        const Snapshot moved = edited(
            level, {moveBy({partOf(*level, named(*level, "surface", hillsName), "point", 9)}, 0, 9, 0)});
        QCOMPARE(rulesOf(*moved), "bounds-not-refreshed unknown-tail");
        const test::Scratch scratch;
        const Report report = moved->save(scratch.path("A.DGC"), {}, Progress::unwatched());
        VERIFY_CONTAINS(QString::fromStdString(report.sections.at(0).lines.at(0)), "could not be updated");
        QVERIFY(RawArchive(test::contentOf(scratch.path("A.DGC"))).surface(hillsName).opaqueTail ==
                Bytes(333, 0xAB));
    }

    void aPayloadCutAnywhereIsAProblem() {
        for (const char* name :
             {hillsName, "TUBE0.T3DNODE", "CRATE.TMESH", "SAND.TGA", "SAND.TMATERIAL", "SAND.TMATANIM"}) {
            const ByteView whole = raw_.payload(raw_.find(name));
            for (std::size_t size = 0; size < whole.size(); size += 1 + whole.size() / 30) {
                const RawArchive raw = raw_.with(name, whole.first(size));
                const QString rules = rulesOf(*raw.open());
                QVERIFY2(rules.contains("unreadable-payload") || rules.contains("unknown-tail"), name);
                QVERIFY(savedBytes(*raw.open()) == raw.bytes);
            }
        }
    }

    void anArchiveCutShortIsRefused() {
        for (std::size_t size = 1; size < raw_.bytes.size(); size += 509) {
            VERIFY_CONTAINS(test::errorOf([&] { openBytes(ByteView(raw_.bytes).first(size)); }), "A.DGC");
        }
    }

    void aChunkSizeOfZeroIsAnEmptyArchive() {
        Bytes bytes = raw_.bytes;
        store<std::uint32_t>(bytes, chunkSizeOffset, 0);
        QCOMPARE(rulesOf(*openBytes(bytes)), "empty-archive");
        exercise(openBytes(bytes), bytes);
    }

    void aPackedObjectCutShortIsRefused() {
        const Snapshot level = raw_.open();
        for (const Handle object : {named(*level, "surface", hillsName), level->objects(0)[0]}) {
            for (Bytes packed = level->pack(object); !packed.empty();) {
                packed.resize(packed.size() - 1 - packed.size() / 200);
                QVERIFY(!test::errorOf([&] {
                             edited(level, {Insert{object.kind, packed, object}});
                         }).isEmpty());
            }
        }
    }

    void survivesMutations() {
        const int rounds = std::max(qEnvironmentVariableIntValue("TRESTLE_MUTATIONS"), 100);
        constexpr std::array<std::uint32_t, 7> words{0,          1,          0xFFFFFFFF, 0x7F800000,
                                                     0x7F7FFFFF, 0x4CBE0000, 0x8000};
        int opened = 0;
        for (int seed = 0; seed < rounds && !QTest::currentTestFailed(); ++seed) {
            std::mt19937 dice(seed);
            RawArchive raw(sampleBytes(seed % 2 == 0 ? gameCubeSample : ps2Sample));
            for (int harm = 0; harm < 24; ++harm) {
                const ArchiveEntry& entry = raw.archive.entries[dice() % raw.archive.entries.size()];
                const std::size_t place = harm % 2 == 0 ? entry.offset + dice() % (entry.size + 1) / 4 * 4
                                                        : dice() % raw.bytes.size();
                store<std::uint32_t>(raw.bytes, std::min(place, raw.bytes.size() - 4),
                                     harm % 3 == 0 ? static_cast<std::uint32_t>(dice())
                                                   : words[dice() % words.size()],
                                     raw.archive.order);
            }
            Snapshot level;
            if (test::errorOf([&] { level = openBytes(raw.bytes); }).isEmpty()) {
                exercise(level, raw.bytes);
                ++opened;
            }
        }
        QVERIFY(opened > rounds / 4);
    }

private:
    RawArchive harmed(const std::function<void(Surface&)>& harm) const {
        Surface surface = raw_.surface(hillsName);
        harm(surface);
        return raw_.with(hillsName, surface);
    }

    RawArchive raw_{sampleBytes(gameCubeSample)};
};

TRESTLE_SUITE(DamageTest)

} // namespace trestle::totem

#include "damage_test.moc"
