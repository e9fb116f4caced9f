#include "core/editing/changes.h"
#include "core/editing/fixes.h"
#include "formats/ratchet/tables/handles.h"
#include "tests/formats/ratchet/fixtures.h"
#include "tests/formats/ratchet/import/shapes.h"

namespace trestle::ratchet {
namespace {

constexpr Handle replacedClass = classHandle(259);

Mesh paintedSheet(int side, int shade) {
    Mesh mesh = shapes::hills(2);
    mesh.material.texture = shapes::painted(side, side, [shade](int x, int y) {
        return Color{static_cast<std::uint8_t>(shade), static_cast<std::uint8_t>(x / 32),
                     static_cast<std::uint8_t>(y / 32)};
    });
    return mesh;
}

Import importOf(const Snapshot& level, Mesh mesh, Handle into = {}, bool newCollision = false) {
    return level->prepareImport(
        {.model = shapes::modelOf({std::move(mesh)}), .into = into, .newCollision = newCollision},
        Progress::unwatched());
}

/// Without the tie of a new class.
Snapshot withClass(const Snapshot& level, Mesh mesh, Handle into = {}, bool newCollision = false) {
    return edited(level, importOf(level, std::move(mesh), into, newCollision).edits[0]);
}

/// With its side file.
Snapshot afterSaving(const Snapshot& level) {
    const test::Scratch scratch;
    saveTo(level, scratch.path("level.wad"));
    return ratchetOnly().open(scratch.path("level.wad"));
}

/// Of the core, GS RAM and the index.
std::array<std::int64_t, 3> sizesOf(const Snapshot& level) {
    const OpenedCore& core = stateOf(*level).opened().core;
    return {std::ssize(*core.bytes), core.gsRam().size(), core.index().size()};
}

/// Saves it, and checks that each class then has the textures that it had.
void saveAndCompare(Snapshot& level) {
    const Snapshot before = std::exchange(level, openBytes(savedBytes(level)));
    QCOMPARE(allRulesOf(level), "");
    QCOMPARE(stateOf(*level).classes().textureCount(), stateOf(*before).classes().textureCount());
    for (const Handle tieClass : before->objects(tieClassKind)) {
        QVERIFY(valueOf(level, tieClass, "textures") == valueOf(before, tieClass, "textures"));
        const auto imageOf = [](const auto& texture) { return texture->image()->pixels; };
        QVERIFY(std::ranges::equal(stateOf(*level).findClass(classNumberOf(tieClass))->textures,
                                   stateOf(*before).findClass(classNumberOf(tieClass))->textures, {}, imageOf,
                                   imageOf));
    }
}

} // namespace

class ReplacingTest : public QObject {
    Q_OBJECT

    const Snapshot level_ = openSample();

private slots:
    void roundsOfReplacingDoNotGrowTheLevel() {
        Snapshot level = level_;
        std::map<int, std::array<std::int64_t, 3>> sizes;
        for (int round = 0; const int side : {256, 256, 32, 128, 256, 32}) {
            const Import import = importOf(level, paintedSheet(side, ++round), replacedClass);
            const std::array before = sizesOf(level);
            level = edited(level, import.edits[0]);
            saveAndCompare(level);
            QCOMPARE(sizesOf(level), sizes.try_emplace(side, sizesOf(level)).first->second);
            VERIFY_NEAR(findField(import.figures, "bytes_added")->as<std::int64_t>(),
                        sizesOf(level)[0] + sizesOf(level)[1] - before[0] - before[1], 512);
        }
        QVERIFY(sizes[256][0] > sizes[32][0] + 80'000);
    }

    void laterTexturesMoveDownIntoTheRoom() {
        Snapshot level = withClass(withClass(level_, paintedSheet(128, 1)), paintedSheet(64, 2));
        saveAndCompare(level);
        const std::array sizes = sizesOf(level);
        const std::vector<Handle> classes = level->objects(tieClassKind);
        for (int round = 0; round < 3; ++round) {
            level =
                withClass(level, paintedSheet(round % 2 == 0 ? 128 : 64, 3 + round), classes[6 + round % 2]);
            saveAndCompare(level);
            QCOMPARE(sizesOf(level), sizes);
        }
    }

    void aTextureThatAnotherClassNamesStays() {
        Snapshot level = withClass(withClass(level_, paintedSheet(64, 1)), paintedSheet(64, 1));
        saveAndCompare(level);
        const std::size_t count = stateOf(*level).classes().textureCount();
        level = withClass(level, paintedSheet(64, 2), level->objects(tieClassKind).back());
        saveAndCompare(level);
        QCOMPARE(stateOf(*level).classes().textureCount(), count + 1);
    }

    void aTextureOfTheSameSizeIsOverwrittenUnlessShared() {
        Snapshot level = withClass(withClass(level_, paintedSheet(64, 1)), paintedSheet(32, 2));
        saveAndCompare(level);
        const std::size_t count = stateOf(*level).classes().textureCount();
        const Handle first = level->objects(tieClassKind)[6];
        for (const std::size_t shared : {count - 1, count - 2}) {
            // The terrain takes over a texture's bytes, so the table's end can no longer be cut off.
            Dissected parts(savedBytes(level));
            const ByteView entry = readCoreTable({parts.index, "index"}, CoreTable::TieTextures)
                                       .bytes()
                                       .subspan(16 * shared, 16);
            storeBytes(parts.index, loadUnchecked<std::uint32_t>(&parts.index[0x34]), entry);
            Snapshot after = withClass(openBytes(parts.assembled()), paintedSheet(64, 3), first);
            saveAndCompare(after);
            QCOMPARE(stateOf(*after).classes().textureCount(), shared == count - 1 ? count : count + 1);
        }
    }

    void deletingAClassGivesItsRoomBack() {
        Snapshot level = withClass(level_, paintedSheet(128, 1));
        saveAndCompare(level);
        level = edited(level, Delete{{level->objects(tieClassKind).back()}});
        saveAndCompare(level);
        QVERIFY(*stateOf(*level).opened().core.bytes == *stateOf(*level_).opened().core.bytes);
        QCOMPARE(sizesOf(level)[1], sizesOf(level_)[1]);
    }

    void oldCollisionThatDoesNotFitIsWarnedOfAndFixed() {
        const Snapshot kept = withClass(level_, shapes::hills(4), replacedClass);
        for (const Snapshot& level : {kept, afterSaving(kept), afterSaving(afterSaving(kept))}) {
            QCOMPARE(allRulesOf(level), "collision-misfit");
            const Mending fixed = mendAll(level, Progress::unwatched());
            QVERIFY(fixed.remaining.empty());
            QCOMPARE(allRulesOf(afterSaving(fixed.snapshot)), "");
            // As recovery replays it.
            const std::vector<Edit> edits =
                editsToMatch(*level, *fixed.snapshot, fixed.snapshot->changedSince(*level));
            QCOMPARE(allRulesOf(applyEdits(level, edits).snapshot), "");
        }
    }

    void collisionThatFitsIsNotWarnedOf() {
        const Snapshot renewed = withClass(level_, shapes::hills(4), replacedClass, true);
        QCOMPARE(allRulesOf(renewed), "");
        const Import same = level_->prepareImport({stateOf(*level_).findClass(259)->model(), replacedClass},
                                                  Progress::unwatched());
        QCOMPARE(allRulesOf(afterSaving(edited(level_, same.edits[0]))), "");
        // Reverting the class does not bring its old collision back.
        const Edit revert = Insert{tieClassKind, level_->pack(replacedClass), replacedClass};
        QCOMPARE(allRulesOf(edited(renewed, revert)), "collision-misfit");
        const Snapshot reverted =
            afterSaving(edited(withClass(level_, shapes::cube(), replacedClass), revert));
        QVERIFY(!stateOf(*reverted).opened().ownershipFile.bytes);
    }
};

TRESTLE_SUITE(ReplacingTest)

} // namespace trestle::ratchet

#include "replacing_test.moc"
