#include "core/base/orientation.h"
#include "formats/ratchet/check/verify_disc.h"
#include "formats/ratchet/codec/stream_rules.h"
#include "formats/ratchet/codec/wad.h"
#include "formats/ratchet/scenery/scenery.h"
#include "formats/ratchet/tables/handles.h"
#include "tests/formats/ratchet/fixtures.h"
#include "tests/support/geometry_totals.h"

namespace trestle::ratchet {
namespace {

void compareScenery(const char* name) {
    const QJsonValue expected = expectedOf(name);
    const Snapshot level = ratchetOnly().open(sample(name));
    const Scene scene = sceneOf(*level);
    for (const char* layer : {"terrain", "shrubs"}) {
        test::GeometryTotals totals;
        totals.add(scene, layer);
        QCOMPARE(totals.differenceFrom(expected[layer]), "");
    }
    const Scenery& scenery = stateOf(*level).opened().scenery();
    QCOMPARE(int(scenery.terrain.size()), expected["counts"]["tfrags"].toInt());
    QCOMPARE(int(scenery.visibility->cells.size()), expected["counts"]["occlusion_cells"].toInt());
    QJsonArray sky;
    for (const auto& shell : scenery.skyShells) {
        sky.append(int(shell->lods[0].triangleCount()));
    }
    QCOMPARE(sky, expected["counts"]["sky_triangles"].toArray());
    QCOMPARE(int(level->objects(shrubKind).size()), expected["counts"]["shrubs"].toInt());
    QCOMPARE(int(level->objects(mobyKind).size()), expected["counts"]["mobys"].toInt());
    QCOMPARE(rulesOf(level), "");
}

} // namespace

class SceneryTest : public QObject {
    Q_OBJECT

    Snapshot level_ = openSample();
    Handle shrub_ = findObject(*level_, "shrub/0");
    Handle moby_ = findObject(*level_, "moby/0");

    static Snapshot reopened(const Snapshot& level) { return openBytes(savedBytes(level)); }

    static std::size_t blockStart(const Dissected& parts, CoreBlock block) {
        return loadUnchecked<std::uint32_t>(&parts.index[static_cast<std::size_t>(block)]);
    }

private slots:
    void matchesTheSamples() {
        for (const char* name : {"rac1_level.wad", "rac2_level.wad", "rac3_level.wad"}) {
            compareScenery(name);
        }
    }

    void terrainIsTexturedLitAndFacesUp() {
        for (const TerrainPiece& piece : stateOf(*level_).opened().scenery().terrain) {
            QVERIFY(piece.visibilityBit >= 0);
            for (const Mesh& mesh : piece.model->lods[0].meshes) {
                QVERIFY(mesh.material.texture);
                QCOMPARE(mesh.colors.size(), mesh.positions.size());
                const Triangle first = mesh.triangle(0);
                QVERIFY((first[1] - first[0]).cross(first[2] - first[0]).z() > 0);
                QVERIFY(mesh.colors[0].g > 40 && mesh.uvs[0].norm() < 16);
            }
        }
    }

    void fogAndVisibilityReachTheScene() {
        const Scene scene = sceneOf(*level_);
        const Fog fog = scene.fog.value_or(Fog());
        QCOMPARE(fog.color, (Color{176, 196, 222}));
        QCOMPARE((std::array{fog.nearDistance, fog.farDistance, fog.nearClearness, fog.farClearness}),
                 (std::array{24.0F, 400.0F, 1.0F, 90.0F / 255}));
        const Visibility seen = scene.visibilityAt({97, 70, 35}).value_or(Visibility());
        QCOMPARE(seen.cell.min(), Vector3(96, 68, 32));
        QVERIFY(seen.mask[1023] && !seen.mask.all());
        QVERIFY(!scene.visibilityAt({0, 0, 0}));
        QCOMPARE(scene.nodes[0].visibilityBit, 15);
    }

    void aCopyOfAShrubEndsItsClassInBothCopies() {
        const Snapshot saved = reopened(edited(edited(level_, Duplicate{{shrub_}, {1, 2, 3}}),
                                               Delete{{findObject(*level_, "shrub/25")}}));
        QCOMPARE(rulesOf(saved), "");
        const std::vector<OpenedGameplay>& copies = stateOf(*saved).opened().gameplay;
        QVERIFY(copies.at(0).shrubs == copies.at(1).shrubs);
        const std::vector<ShrubInstance>& shrubs = copies[0].shrubs;
        QCOMPARE(shrubs.size(), 26U);
        const auto run = std::ranges::count_if(
            shrubs, [&](const ShrubInstance& shrub) { return runOf(shrub) == runOf(shrubs[0]); });
        QCOMPARE(shrubs[run - 1].matrix().position(),
                 Vector3(shrubs[0].matrix().position() + Vector3(1, 2, 3)));
    }

    void aMovedShrubChangesOnlyItsPosition() {
        Dissected expected = dissectedSample();
        expected.poke<float>(Section::Shrubs, 16 + 0x48, 50);
        QVERIFY(Dissected(savedBytes(edited(level_, SetProperty{{shrub_}, "position.z", 50.0F}))).gameplay ==
                expected.gameplay);
    }

    void aMobyTurnsScalesAndStaysVisible() {
        const Eigen::Affine3d change = aboutPivot(2 * rotationFromDegrees({10, 20, 30}), {90, 90, 30});
        const Snapshot saved = reopened(edited(level_, Transform{{moby_}, change}));
        const Affine wanted = change.cast<float>() * level_->frame(moby_).value_or(Affine());
        QVERIFY(saved->frame(moby_).value_or(Affine()).isApprox(wanted, 1e-5F));
        const auto bitIn = [&](const Snapshot& level) {
            const Scene scene = sceneOf(*level);
            return std::ranges::find(scene.nodes, moby_, &Node::object)->visibilityBit;
        };
        QVERIFY(bitIn(level_) >= 0 && bitIn(level_) < 1023);
        QCOMPARE(bitIn(saved), 1023);
        QCOMPARE(valueOf(edited(level_, SetProperty{{moby_}, "rotation.z", 90.0F}), moby_, "rotation"),
                 Value(Vector3(0, 0, 90)));
        VERIFY_CONTAINS(
            test::errorOf([&] {
                edited(level_, Transform{{moby_}, Eigen::Affine3d(Eigen::Scaling(-1.0, 1.0, 1.0))});
            }),
            "mirrored");
    }

    void aDamagedBlockIsAProblemAndIsKept() {
        using Damage = std::tuple<CoreBlock, std::size_t, const char*>;
        for (const auto& [block, offset, rule] : {Damage{CoreBlock::Terrain, 4, "terrain-damaged"},
                                                  {CoreBlock::Terrain, 0x50, "terrain-damaged"},
                                                  {CoreBlock::Sky, 0x20, "sky-damaged"},
                                                  {CoreBlock::Visibility, 0, "visibility-damaged"}}) {
            Dissected parts = dissectedSample();
            store<std::int32_t>(parts.core, blockStart(parts, block) + offset, 0x7000'0000);
            const Snapshot level = openBytes(parts.assembled());
            QCOMPARE(rulesOf(level), rule);
            test::GeometryTotals ties;
            ties.add(sceneOf(*level), "ties");
            QCOMPARE(ties.triangles, 24320U);
            QVERIFY(Dissected(savedBytes(edited(level, moveBy(shrub_, 1)), {.rebuild = true}))
                        .coreWithoutCollision() == parts.coreWithoutCollision());
        }
    }

    void checkWarnsOfWhatPlayersWouldSee() {
        QCOMPARE(allRulesOf(edited(level_, moveBy(tieAt(level_, 20), 300))),
                 "collision-left-behind outside-visibility-grid");
        Dissected parts = dissectedSample();
        const ClassAsset& asset = *stateOf(*level_).findClass(259);
        TieClass popping = asset.decoded.value_or(TieClass());
        for (TiePacket& packet : popping.lods[0]) {
            for (TieVertex& vertex : packet.vertices) {
                vertex.delta[0] = vertex.fat ? 2000 : 0;
            }
        }
        QCOMPARE(rulesOf(openBytes(writeTieClass(popping))), "morph-gap");
        parts.core.resize(32 << 20);
        writeCoreSizes(parts.index, {0, 32 << 20});
        QCOMPARE(rulesOf(openBytes(parts.assembled())), "console-memory");
    }

    void checkRefusesWhatTheGameCannotLoad() {
        Dissected parts = dissectedSample();
        parts.poke<std::int32_t>(Section::Shrubs, 16 + 25 * 0x70, runOf(stateOf(*level_).shrubs()[0]));
        parts.poke<std::int32_t>(Section::Shrubs, 16 + 0x70, 77777);
        store<std::int32_t>(parts.index, loadUnchecked<std::int32_t>(&parts.index[4]) + 0x1C, 0x900);
        const std::size_t blob = stateOf(*level_).findClass(259)->entry.coreOffset;
        storeBytes(parts.core, blob + 8, ByteView(parts.core).subspan(blob + 4, 4));
        parts.core[blob + 0x22] = parts.core[blob + 0x21];
        QCOMPARE(rulesOf(openBytes(parts.assembled())),
                 "class-run-split class-unknown gs-ram-order morph-gap packet-table-shared");
    }

    void streamsThatTrapTheGameAreFound() {
        const auto verdictOn = [](const Bytes& packets) {
            Bytes stream = compressWad({});
            append(stream, packets);
            store<std::uint32_t>(stream, 3, stream.size());
            return test::errorOf([&] { requireStreamRules({stream, "stream"}); });
        };
        VERIFY_CONTAINS(verdictOn({1, 'a', 'b', 'c', 'd', 0xED, 0, '!', 1, 'a', 'b', 'c', 'd'}),
                        "two literal packets are consecutive");
        Bytes unmarked{1, 'a', 'b', 'c', 'd'};
        for (int match = 0; match < 5000; ++match) {
            unmarked.insert(unmarked.end(), {0xEC, 0});
        }
        VERIFY_CONTAINS(verdictOn(unmarked), "does not end with a marker");
        requireStreamRules({test::contentOf(sample("wad_every_packet.lz")), "stream"});
    }

    void verifyAgreesWithEverySample() {
        for (const char* name : {"rac1_level.wad", "rac2_level.wad", "rac3_level.wad", "rac1_tie_class.bin",
                                 "rac1_disc.iso", "rac2_disc.iso"}) {
            QCOMPARE(fmt::format("{}", fmt::join(ratchetOnly().verify(sample(name)).disagreements, "; ")),
                     "");
        }
        const Verification disc = ratchetOnly().verify(sample("rac2_disc.iso"));
        QCOMPARE(*findField(disc.totals, "instances"), Value(8 + 10));
        QCOMPARE(*findField(disc.totals, "classes"), Value(2 + 3));
    }

    void verifyNamesADisagreement() {
        Dissected parts = dissectedSample();
        store<std::int32_t>(parts.core, stateOf(*level_).findClass(259)->entry.coreOffset + 0x54, 5);
        QCOMPARE(openBytes(parts.assembled())->verify(Progress::unwatched()).disagreements,
                 std::vector<std::string>{"tie class 259: LOD 0 has 672 triangles, and its header says 5"});
        Verification totals{
            {{"classes", 1804}, {"packets", 42725}, {"triangles", 1662131}, {"instances", 44711}}};
        compareWithPublishedTotals(totals);
        QCOMPARE(totals.notes.size(), 3U);
        VERIFY_CONTAINS(QString::fromStdString(totals.disagreements.at(0)), "44711 instances");
    }

    void aWholeNtscDiscIsComparedWithThePublishedTotals() {
        Bytes image = test::contentOf(sample("rac1_disc.iso"));
        const Bytes header(image.begin() + 1511 * sectorSize, image.begin() + 1512 * sectorSize);
        for (int slot = 2; slot < 19; ++slot) {
            store<std::int32_t>(image, 1500 * sectorSize + 0x28C8 + 8 * slot, sectorsFor(image.size()));
            append(image, header);
            store<std::int32_t>(image, image.size() - sectorSize, slot);
        }
        const test::Scratch scratch;
        const Verification result = ratchetOnly().verify(scratch.write("disc.iso", image));
        QCOMPARE(*findField(result.totals, "levels"), Value(19));
        QCOMPARE(result.disagreements.size(), 4U);
    }
};

TRESTLE_SUITE(SceneryTest)

} // namespace trestle::ratchet

#include "scenery_test.moc"
