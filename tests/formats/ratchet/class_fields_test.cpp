#include "core/editing/changes.h"
#include "core/editing/fixes.h"
#include "formats/ratchet/codec/derived_fields.h"
#include "formats/ratchet/tables/handles.h"
#include "tests/formats/ratchet/fixtures.h"

namespace trestle::ratchet {
namespace {

/// Strips of 3 and 4 vertices.
TiePacket twoStrips(std::uint8_t secondMaterial) {
    return {.vertices = {{.position = {-2048, 0, 0}},
                         {.position = {0, 1024, 0}},
                         {.position = {0, 0, 512}},
                         {.position = {100, 0, 0}}},
            .strips = {{.count = 3}, {.material = secondMaterial, .first = 3, .count = 4}},
            .corners = {0, 1, 2, 0, 1, 2, 3}};
}

Bytes stepsOf(const StoredPacket& stored) {
    const auto start = stored.data.begin() + 16 * std::ptrdiff_t{stored.header[12]};
    return {start, start + 8};
}

std::int64_t totalOf(const Verification& result, const char* name) {
    return findField(result.totals, name)->as<std::int64_t>();
}

/// Of step tables, unpack bytes, corners and boxes.
std::array<std::int64_t, 4> mismatchesOf(const Verification& result) {
    return {totalOf(result, "packets") - totalOf(result, "step_tables_matching"),
            totalOf(result, "packets") - totalOf(result, "unpack_byte_2_matching"),
            totalOf(result, "classes") - totalOf(result, "corners_matching"),
            totalOf(result, "classes") - totalOf(result, "boxes_matching")};
}

} // namespace

class ClassFieldsTest : public QObject {
    Q_OBJECT

    /// The sample level, into which release 0.1 imported a model of two materials.
    const Snapshot pinned_ = ratchetOnly().open(test::samplePath("release-0.1/imported_class.wad"));
    const Handle imported_ = pinned_->objects(tieClassKind).back();

private slots:
    void stepsAreNegatedWhereAStripStarts() {
        const StoredPacket oneSetup = writeTiePacket(twoStrips(0));
        QCOMPARE(stepsOf(oneSetup), (Bytes{7, 3, 3, 0xFC, 3, 3, 3, 0xF6}));
        QCOMPARE(int(oneSetup.data[0x22]), 6);
        const StoredPacket twoSetups = writeTiePacket(twoStrips(1));
        QCOMPARE(stepsOf(twoSetups), (Bytes{7, 3, 3, 0xF6, 3, 3, 3, 0xF6}));
        QCOMPARE(int(twoSetups.data[0x22]), 0);
    }

    void onlyTheSphereIsInUnitsOfScale() {
        const Bytes blob = writeTieClass({.lods = {{{twoStrips(0)}}}, .materials = {{}}});
        const ByteReader reader(blob, "class");
        QCOMPARE(reader.readVector(0x30, "centre"), Vector3(-974 / 1024.0F, 0.5F, 0.25F));
        for (const auto& [offset, point] : {std::pair{0x80, Vector3(-2048, 0, 0)},
                                            {0x90, Vector3(100, 1024, 512)},
                                            {0xA0, Vector3(-2048, 0, 0)},
                                            {0x110, Vector3(100, 1024, 512)}}) {
            QCOMPARE(reader.readVector(offset, "corner"), point);
            QCOMPARE(reader.read<float>(offset + 12, "w"), 1.0F);
        }
    }

    void verifyComparesADiscsClasses() {
        const Verification disc = ratchetOnly().verify(sample("rac1_disc.iso"));
        QVERIFY(totalOf(disc, "packets") > 0);
        QCOMPARE(mismatchesOf(disc), (std::array<std::int64_t, 4>{}));
        QCOMPARE(totalOf(disc, "corners_1024_times_smaller"), 0);

        const Verification old = pinned_->verify(Progress::unwatched());
        const std::int64_t packets = std::ssize(valueOf(pinned_, imported_, "packets").as<List>());
        QCOMPARE(mismatchesOf(old)[0], packets);
        QVERIFY(mismatchesOf(old)[1] > 0);
        QCOMPARE(mismatchesOf(old)[2], 1);
        QCOMPARE(mismatchesOf(old)[3], 1);
        QCOMPARE(totalOf(old, "corners_1024_times_smaller"), 1);
        VERIFY_CONTAINS(QString::fromStdString(fmt::format("{}", fmt::join(old.notes, "\n"))),
                        "1 of 7 sets of class corners differ");
    }

    void aLevelOfRelease01OpensWholeAndItsClassIsFound() {
        QCOMPARE(pinned_->objects(tieKind).size(), 41U);
        QVERIFY(stateOf(*pinned_).collision().opened()->usesSideFile());
        QVERIFY(savedBytes(pinned_) == test::contentOf(test::samplePath("release-0.1/imported_class.wad")));
        const std::vector<Problem> problems = pinned_->problems(Progress::unwatched());
        QCOMPARE(problems.size(), 1U);
        QCOMPARE(problems[0].rule, "class-outdated");
        QVERIFY(problems[0].object == imported_ && problems[0].severity == Problem::Severity::Error);
    }

    void theFixChangesOnlyTheDerivedFields() {
        const Mending fixed = mendAll(pinned_, Progress::unwatched());
        QVERIFY(fixed.remaining.empty());
        const Snapshot saved = openBytes(savedBytes(fixed.snapshot));
        QCOMPARE(allRulesOf(saved), "");
        QCOMPARE(mismatchesOf(saved->verify(Progress::unwatched())), (std::array<std::int64_t, 4>{}));
        QVERIFY(tiesOf(saved) == tiesOf(pinned_));
        const OpenedCore& before = stateOf(*pinned_).opened().core;
        const OpenedCore& after = stateOf(*saved).opened().core;
        const ClassTable& classes = stateOf(*saved).classes();
        const ClassAsset& asset = *classes.find(classNumberOf(imported_));
        const ByteView blob = classes.blobOf(asset);
        const ByteReader old = before.blockAt(asset.entry.coreOffset, "class");
        for (std::int64_t point = 0x80; point < 0x120; point += 16) {
            QCOMPARE(ByteReader(blob, "class").readVector(point, "corner"),
                     Vector3(1024 * old.readVector(point, "corner")));
        }
        Bytes expected = *before.bytes;
        storeBytes(expected, asset.entry.coreOffset, blob);
        QVERIFY(*after.bytes == expected && sameBytes(after.gsRam().bytes(), before.gsRam().bytes()));
        // As recovery replays it.
        const std::vector<Edit> edits =
            editsToMatch(*pinned_, *fixed.snapshot, fixed.snapshot->changedSince(*pinned_));
        QVERIFY(savedBytes(applyEdits(pinned_, edits).snapshot) == savedBytes(fixed.snapshot));
    }

    void theFixKeepsOcclusionAndColors() {
        const Snapshot good = openSample();
        Dissected parts = dissectedSample();
        const ClassAsset& asset = *stateOf(*good).findClass(259);
        const std::size_t table = asset.entry.coreOffset + 0x140;
        const std::size_t data = table + loadUnchecked<std::uint32_t>(&parts.core[table]);
        parts.core[data + 16 * std::size_t{parts.core[table + 12]} + parts.core[table + 15]] = 0x80;
        const Snapshot old = openBytes(parts.assembled());
        QCOMPARE(allRulesOf(old), "class-outdated");
        const Snapshot saved = openBytes(savedBytes(edited(old, Fix{"class-outdated", classHandle(259)})));
        QCOMPARE(allRulesOf(saved), "");
        QVERIFY(stateOf(*saved).opened().shownGameplay().bytes ==
                stateOf(*good).opened().shownGameplay().bytes);
    }
};

TRESTLE_SUITE(ClassFieldsTest)

} // namespace trestle::ratchet

#include "class_fields_test.moc"
