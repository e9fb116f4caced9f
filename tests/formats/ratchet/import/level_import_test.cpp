#include "core/editing/changes.h"
#include "core/editing/edit_json.h"
#include "formats/exchange/model_export.h"
#include "formats/exchange/model_import.h"
#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/import/packed_class.h"
#include "formats/ratchet/tables/handles.h"
#include "tests/formats/ratchet/fixtures.h"
#include "tests/formats/ratchet/import/shapes.h"
#include "tests/formats/ratchet/import/vector_unit.h"

#include <random>

namespace trestle::ratchet {
namespace {

constexpr Handle pillar = classHandle(259);

Import prepared(const Snapshot& level, std::vector<Mesh> meshes, Handle into = {}) {
    return level->prepareImport({.model = shapes::modelOf(std::move(meshes)), .into = into},
                                Progress::unwatched());
}

Snapshot applied(const Snapshot& level, const std::vector<Edit>& edits) {
    return applyEdits(level, edits).snapshot;
}

std::int64_t figureOf(const Import& import, const char* name) {
    return findField(import.figures, name)->as<std::int64_t>();
}

/// As the recovery journal and `apply` do it.
Snapshot replayed(const Snapshot& written, const std::vector<Edit>& edits, const Snapshot& read) {
    return applied(read, editsFromJson(*read, editsToJson(*written, edits)));
}

std::vector<Edit> editsTowards(const Snapshot& level, const Snapshot& goal) {
    return editsToMatch(*level, *goal, goal->changedSince(*level));
}

/// Where several slots are about as near, any will do.
bool isByNearestNormal(const ClassAsset& from, const AmbientColors& old, const ClassAsset& to,
                       const AmbientColors& ambient) {
    for (int slot = 0; slot < 64; ++slot) {
        const Eigen::VectorXf gaps = (from.normals.rowwise() - to.normals.row(slot)).rowwise().norm();
        const float nearest = gaps.minCoeff();
        bool found = false;
        for (int source = 0; source < 64; ++source) {
            found = found || (gaps[source] < nearest + 0.001F && old[source] == ambient[slot]);
        }
        if (!found) {
            return false;
        }
    }
    return true;
}

/// Each GS RAM entry lies where the sizes before it say.
bool gsRamIsGapless(const OpenedCore& core) {
    const ByteReader table = readCoreTable(core.index(), CoreTable::GsRam);
    std::int64_t next = 0;
    for (std::int64_t entry = 0;
         entry < table.size() && table.read<std::int32_t>(entry + 12, "offset") == next; entry += 16) {
        const int pixels =
            table.read<std::int16_t>(entry + 4, "width") * table.read<std::int16_t>(entry + 6, "height");
        next += table.read<std::int32_t>(entry, "format") == 0 ? 0x400 : std::max(0x100, pixels);
    }
    return next == core.gsRam().size();
}

} // namespace

class LevelImportTest : public QObject {
    Q_OBJECT

    const Snapshot level_ = openSample();

private slots:
    void aDenseModelGetsCollisionThatFitsItsCells() {
        const Snapshot level = openSample();
        const Import import = level->prepareImport(
            {.model = shapes::modelOf({shapes::torus(100, 50)}), .at = Vector3(90, 90, 70)},
            Progress::unwatched());
        const Snapshot saved = openBytes(savedBytes(applied(level, import.edits)));
        QVERIFY(std::ranges::none_of(saved->problems(Progress::unwatched()), [](const Problem& problem) {
            return problem.rule != "outside-visibility-grid";
        }));
        const Trace trace = saved->trace({{70, 90.01F, 70.01F}, Vector3::UnitX()});
        QCOMPARE(idOf(*saved, trace.hit.value_or(Trace::Hit()).object), "tie/40");
        QCOMPARE(trace.hole, "");
    }

    void lodsOfAnotherSizeAreWarnedOf() {
        const Snapshot level = openSample();
        Model model = *stateOf(*level).findClass(259)->model();
        for (Mesh& mesh : model.lods[0].meshes) {
            for (Vector3& position : mesh.positions) {
                position.z() *= 2;
            }
        }
        const Import import =
            level->prepareImport({.model = finishModel(model), .into = pillar}, Progress::unwatched());
        VERIFY_CONTAINS(QString::fromStdString(import.warnings.at(0)), "--remake-lods");
    }

    void lodRatiosAndTheTextureSizeAreHonoured() {
        Mesh torus = shapes::torus(40, 20);
        torus.material.texture = shapes::painted(200, 200, [](int x, int y) {
            return Color{std::uint8_t(x), std::uint8_t(y), 0};
        });
        ImportRequest request{
            .model = shapes::modelOf({torus}), .lodRatios = {0.8F, 0.1F}, .textureSize = 64};
        const Import import = level_->prepareImport(request, Progress::unwatched());
        VERIFY_NEAR(figureOf(import, "lod1_triangles"), 0.8 * 1600, 16);
        VERIFY_NEAR(figureOf(import, "lod2_triangles"), 0.1 * 1600, 16);
        QCOMPARE(import.preview.model->lods[0].meshes.at(0).material.texture->width, 64);

        const auto refusal = [&] {
            return test::errorOf([&] { level_->prepareImport(request, Progress::unwatched()); });
        };
        request.textureSize = 100;
        VERIFY_CONTAINS(refusal(), "one of 32, 64, 128, 256");
        request.lodRatios = {0.5F};
        VERIFY_CONTAINS(refusal(), "takes 2 LOD ratios");
        request.lodRatios = {0.5F, std::numeric_limits<float>::quiet_NaN()};
        VERIFY_CONTAINS(refusal(), "above 0 and at most 1");

        const Import cube = level_->prepareImport(
            {.model = shapes::modelOf({shapes::cube()}), .lodRatios = {0.1F, 0.1F}}, Progress::unwatched());
        VERIFY_CONTAINS(QString::fromStdString(cube.warnings.at(0)), "would lose the model's shape");
    }

    void aLevelOffersItAndALooseClassDoesNot() {
        VERIFY_CONTAINS(QString::fromStdString(level_->importOffer().value().caution), "console");
        QVERIFY(ratchetOnly().open(sample("rac2_level.wad"))->importOffer());
        QVERIFY(!ratchetOnly().open(sample("rac1_tie_class.bin"))->importOffer());
    }

    void aNewClassIsPlacedSavedAndReadBack() {
        const Import import = prepared(level_, {shapes::torus(30, 16), shapes::cube()});
        QCOMPARE(figureOf(import, "lod0_triangles"), 972);
        QCOMPARE(figureOf(import, "textures_added"), 2);
        const Outcome outcome = applyEdits(level_, import.edits);
        QCOMPARE(outcome.created.size(), 2U);
        QVERIFY(
            level_->summary().bounds.contains(outcome.snapshot->frame(outcome.created[1])->translation()));

        const test::Scratch scratch;
        const Report report = outcome.snapshot->save(scratch.path("out.wad"), {}, Progress::unwatched());
        VERIFY_CONTAINS(QString::fromStdString(report.sections.at(0).lines.at(0)), "grown");
        const Snapshot reopened = ratchetOnly().open(scratch.path("out.wad"));
        QCOMPARE(rulesOf(reopened), rulesOf(level_));
        QVERIFY(reopened->verify(Progress::unwatched()).disagreements.empty());
        QVERIFY(valueOf(reopened, outcome.created[0], "textures") ==
                valueOf(outcome.snapshot, outcome.created[0], "textures"));
        QVERIFY(valueOf(reopened, outcome.created[0], "instances") == Value(1));

        const ClassTable& classes = stateOf(*reopened).classes();
        const ClassAsset& asset = *classes.find(classNumberOf(outcome.created[0]));
        QCOMPARE(asset.entry.coreOffset % 0x40, 0);
        QCOMPARE(vector_unit::draw(classes.blobOf(asset), 0).triangles.size(), 972U);
        for (std::size_t material = 0; material < 2; ++material) {
            QVERIFY(asset.textures[material]->image()->pixels ==
                    import.preview.model->lods[0].meshes[material].material.texture->pixels);
        }
        const OpenedCore& before = stateOf(*level_).opened().core;
        // The figure leaves out the collision of the tie.
        const Snapshot unplaced = openBytes(savedBytes(edited(level_, import.edits[0])));
        const OpenedCore& after = stateOf(*unplaced).opened().core;
        QVERIFY(gsRamIsGapless(after));
        VERIFY_NEAR(figureOf(import, "bytes_added"),
                    std::ssize(*after.bytes) + after.gsRam().size() - std::ssize(*before.bytes) -
                        before.gsRam().size(),
                    512);
    }

    void nothingElseInTheCoreChanges() {
        Snapshot level = applied(level_, prepared(level_, {shapes::torus(60, 30)}, pillar).edits);
        // Without its tie, which would add collision.
        level = openBytes(savedBytes(edited(level, prepared(level, {shapes::cube()}).edits[0])));
        const OpenedCore& before = stateOf(*level_).opened().core;
        const OpenedCore& after = stateOf(*level).opened().core;
        for (const std::int64_t field : coreOffsetFields(before.index(), Game::Rac1, DamagedTables::Refuse)) {
            const ByteView table = readCoreTable(before.index(), CoreTable::TieClasses).bytes();
            const std::int64_t inTable = field - (table.data() - before.index().bytes().data());
            if (inTable < 0 || inTable >= std::ssize(table)) {
                const ByteView old =
                    before.blockAt(before.index().read<std::int32_t>(field, "offset"), "old").bytes();
                const ByteView now =
                    after.blockAt(after.index().read<std::int32_t>(field, "offset"), "new").bytes();
                QVERIFY(now.size() >= old.size() && sameBytes(now.first(old.size()), old));
            }
        }
        for (const Handle tieClass : level_->objects(tieClassKind)) {
            QCOMPARE(level->pack(tieClass) == level_->pack(tieClass), tieClass != pillar);
        }
    }

    void replacingCarriesAmbientColoursAndResetsOcclusion() {
        const Snapshot level =
            openBytes(savedBytes(applied(level_, prepared(level_, {shapes::cube()}, pillar).edits)));
        const LevelState& before = stateOf(*level_);
        const LevelState& after = stateOf(*level);
        QCOMPARE(after.classes().distancesOf(259), before.classes().distancesOf(259));
        QCOMPARE(after.opened().gameplay.size(), 2U);
        for (std::size_t row = 0; row < before.ties().count(); ++row) {
            const bool replaced = before.ties()[row].classNumber == 259;
            QCOMPARE(after.occlusionBitOf(row), replaced ? 1023 : before.occlusionBitOf(row));
            for (const OpenedGameplay& copy : after.opened().gameplay) {
                const AmbientColors& old = before.ties()[row].ambient;
                QVERIFY(replaced ? isByNearestNormal(*before.findClass(259), old, *after.findClass(259),
                                                     copy.ties[row].ambient)
                                 : copy.ties[row].ambient == old);
            }
        }
    }

    void collisionIsKeptUnlessNewIsAskedFor() {
        const auto collisionOf = [](const Snapshot& level) {
            return checksum(
                stateOf(*level).opened().core.block(CoreBlock::Collision, "collision").value().bytes());
        };
        for (const bool renew : {false, true}) {
            const Import import = level_->prepareImport(
                {.model = shapes::modelOf({shapes::cube()}), .into = pillar, .newCollision = renew},
                Progress::unwatched());
            QCOMPARE(collisionOf(openBytes(savedBytes(applied(level_, import.edits)))) != collisionOf(level_),
                     renew);
        }
    }

    void revertingGivesTheOpenedFileAgain() {
        Snapshot level = applied(level_, prepared(level_, {shapes::cube()}, pillar).edits);
        level = applied(level, prepared(level, {shapes::hills(6)}, pillar).edits);
        // The cube's texture went with the cube.
        QCOMPARE(stateOf(*level).classes().addedTextures().size(), 1U);
        QVERIFY(
            applied(level, editsToMatch(*level, *level_, std::array{pillar}))->changedSince(*level_).empty());
        level = applied(level, prepared(level, {shapes::cube()}).edits);
        QVERIFY(savedBytes(applied(level, editsTowards(level, level_))) ==
                test::contentOf(sample("rac1_level.wad")));
    }

    void theJournalReplaysAnImport() {
        for (const Handle into : {Handle(), pillar}) {
            const std::vector<Edit> edits = prepared(level_, {shapes::torus(12, 8)}, into).edits;
            const Snapshot level = applied(level_, edits);
            const Bytes saved = savedBytes(level);
            QVERIFY(savedBytes(replayed(level_, edits, openSample())) == saved);
            QVERIFY(savedBytes(replayed(level_, editsTowards(level_, level), openSample())) == saved);
            // Saved, then undone, then lost.
            const Snapshot back =
                openBytes(savedBytes(replayed(level, editsTowards(level, level_), openBytes(saved))));
            QVERIFY(back->objects(tieClassKind) == level_->objects(tieClassKind));
            QVERIFY(tiesOf(back) == tiesOf(level_));
            QVERIFY(valueOf(back, pillar, "packets") == valueOf(level_, pillar, "packets"));
        }
    }

    void exportThenImportAddsNoTexture() {
        const test::Scratch scratch;
        for (const char* name : {"class.glb", "class.obj"}) {
            for (const Handle tieClass : level_->objects(tieClassKind)) {
                exchange::exportModel(*level_, {scratch.path(name), {tieClass}}, Progress::unwatched());
                const Import import =
                    level_->prepareImport({exchange::readModel(scratch.path(name), 2, false).model, tieClass},
                                          Progress::unwatched());
                QCOMPARE(figureOf(import, "textures_added"), 0);
                QVERIFY(Value(figureOf(import, "lod0_triangles")) ==
                        valueOf(level_, tieClass, "lod0_triangles"));
                const Box old = level_->classNode(tieClass)->model->bounds;
                VERIFY_NEAR((import.preview.model->bounds.max() - old.max()).norm(), 0, 0.01);
            }
        }
    }

    void aSecondImportSharesTheTextureOfTheFirst() {
        const Snapshot level = applied(level_, prepared(level_, {shapes::hills(3)}).edits);
        QCOMPARE(figureOf(prepared(level, {shapes::torus(6, 6)}), "textures_added"), 0);
        QCOMPARE(figureOf(prepared(openBytes(savedBytes(level)), {shapes::torus(6, 6)}), "textures_added"),
                 0);
    }

    void aFullLevelRefuses() {
        Snapshot level = level_;
        while (level->objects(tieClassKind).size() < gameMaxTieClasses) {
            level = edited(level, prepared(level, {shapes::cube()}).edits[0]);
        }
        VERIFY_CONTAINS(test::errorOf([&] { prepared(level, {shapes::cube()}); }), "room for 128");
        level = level_;
        std::vector<Mesh> meshes(15, shapes::cube());
        const auto fill = [&] {
            for (std::uint8_t round = 0; round < 18; ++round) {
                for (std::uint8_t number = 0; Mesh & mesh : meshes) {
                    mesh.material.color = {round, number++, 0};
                }
                level = edited(level, prepared(level, meshes).edits[0]);
            }
        };
        VERIFY_CONTAINS(test::errorOf(fill), "only the first 255");
        VERIFY_CONTAINS(test::errorOf([&] { edited(level_, Delete{{pillar}}); }), "must be deleted first");
        VERIFY_CONTAINS(test::errorOf([&] { prepared(level_, meshes, tieHandle(0)); }),
                        "can replace only a tie class");
    }

    void aDamagedPackIsRefusedOrSaves() {
        const Bytes packed = std::get<Insert>(prepared(level_, {shapes::cube()}).edits[0]).packed;
        const auto refusal = [&](Bytes bytes) {
            return test::errorOf([&] { edited(level_, Insert{tieClassKind, std::move(bytes)}); });
        };
        for (std::size_t size = 0; size < packed.size(); size += 37) {
            QVERIFY(!refusal({packed.begin(), packed.begin() + size}).isEmpty());
        }
        Bytes newer = packed;
        newer[0] = 2;
        VERIFY_CONTAINS(refusal(newer), "version");
        VERIFY_CONTAINS(refusal(level_->pack(pillar)), "already");
        std::mt19937 random(1);
        for (int round = 0; round < 60; ++round) {
            Bytes damaged = packed;
            damaged[random() % (round % 2 == 0 ? 160 : packed.size())] = random();
            if (refusal(damaged).isEmpty()) {
                const Snapshot level = openBytes(savedBytes(edited(level_, Insert{tieClassKind, damaged})));
                QVERIFY(stateOf(*level).decodedClass(unpackClass(damaged).number) != nullptr);
            }
        }
    }
};

TRESTLE_SUITE(LevelImportTest)

} // namespace trestle::ratchet

#include "level_import_test.moc"
