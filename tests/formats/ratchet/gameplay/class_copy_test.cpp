#include "core/editing/command.h"
#include "tests/formats/ratchet/gameplay/populated.h"
#include "tests/formats/ratchet/import/shapes.h"
#include "tests/support/geometry_totals.h"
#include "tests/support/test_files.h"

namespace trestle::ratchet {
namespace {

/// "" if the two classes have the same shape at every LOD and morph, and the same pictures.
QString differenceOfClasses(const Node& copy, const Node& original) {
    for (std::size_t lod = 0; lod < original.model->lods.size(); ++lod) {
        for (const float morph : {0.0F, 1.0F}) {
            test::GeometryTotals own;
            test::GeometryTotals theirs;
            own.add(copy, lod, morph);
            theirs.add(original, lod, morph);
            if (std::abs(own.area - theirs.area) > 2e-3 * theirs.area ||
                !own.bounds.isApprox(theirs.bounds, 1e-2F)) {
                return QString("LOD %1 at morph %2 has the area %3, not %4")
                    .arg(lod)
                    .arg(morph)
                    .arg(own.area)
                    .arg(theirs.area);
            }
        }
    }
    const auto picturesIn = [](const Node& node) {
        std::set<std::uint32_t> sums;
        for (const Mesh& mesh : node.model->lods.front().meshes) {
            const std::vector<Color>& pixels = mesh.material.texture->pixels;
            sums.insert(checksum(
                {reinterpret_cast<const std::uint8_t*>(pixels.data()), sizeof(Color) * pixels.size()}));
        }
        return sums;
    };
    return picturesIn(copy) == picturesIn(original) ? "" : "the textures differ";
}

/// Of the placement at that position.
Node classPlacedAt(const Snapshot& level, const char* kind, const Vector3& position) {
    for (const Handle each : everyOne(level, kind)) {
        if (valueOf(level, each, "position").as<Vector3>().isApprox(position)) {
            return level->classNode(level->parent(each)).value();
        }
    }
    fail("there is no {} at that place", kind);
}

Outcome copiedInto(const Snapshot& target, const Snapshot& source, Handle object) {
    return applyEdits(target, source->copyEdits({&object, 1}));
}

class ClassCopyTest : public QObject {
    Q_OBJECT

private slots:
    void aTieComesWithItsClassFromEveryGame_data() { addPopulatedRows(); }
    void aTieComesWithItsClassFromEveryGame() {
        for (const char* name :
             {"rac1_level.wad", "rac2_level.wad", "populated_rac3.wad", "populated_rac4.wad"}) {
            const Snapshot source = openPopulated(name);
            std::set<Handle> seen;
            for (const Handle tie : everyOne(source, "tie")) {
                if (!seen.insert(source->parent(tie)).second) {
                    continue;
                }
                const Outcome outcome = copiedInto(populatedLevel(), source, tie);
                const Snapshot lifted = edited(outcome.snapshot, moveBy(outcome.created.back(), 0, 0, 20),
                                               BakedCollision::Follows);
                const Snapshot saved = savedAndOpened(lifted);
                const Vector3 position = valueOf(source, tie, "position").as<Vector3>() + Vector3(0, 0, 20);
                QCOMPARE(differenceOfClasses(classPlacedAt(saved, "tie", position),
                                             source->classNode(source->parent(tie)).value()),
                         "");
                QCOMPARE(valueOf(lifted, outcome.created.back(), "collision_faces") != Value(0),
                         valueOf(source, tie, "collision_faces") != Value(0));
                QCOMPARE(faultsOf(saved), "");
            }
        }
    }

    void withinAGameTheBlobIsCopiedAndOnlyOnce() {
        const Snapshot source = openSample();
        const Handle original = everyOne(source, "tie-class").back();
        const Outcome outcome = copiedInto(openPopulated("populated_rac1.wad"), source, original);
        const auto blobOf = [](const Snapshot& level, Handle each) {
            const ClassTable& classes = stateOf(*level).classes();
            Bytes blob;
            append(blob, classes.blobOf(*classes.find(static_cast<std::int32_t>(each.key))));
            store<std::int32_t>(blob, 0x44, 0);
            // A block ends in padding.
            while (blob.back() == 0) {
                blob.pop_back();
            }
            return blob;
        };
        const Snapshot saved = savedAndOpened(outcome.snapshot);
        QVERIFY(blobOf(saved, outcome.created.at(0)) == blobOf(source, original));
        QVERIFY(copiedInto(outcome.snapshot, source, original).created.empty());
        QVERIFY(copiedInto(saved, source, original).created.empty());
        QCOMPARE(copiedInto(source, source, tieAt(source, 0)).created.size(), 1U);
    }

    void aCopiedClassIsPlacedWithCollision_data() { addPopulatedRows(); }
    void aCopiedClassIsPlacedWithCollision() {
        const Snapshot source = openSample();
        const Outcome outcome = copiedInto(populatedLevel(), source, source->parent(tieAt(source, 0)));
        const std::array<Edit, 1> place{Place{outcome.created.at(0), {90, 90, 70}}};
        const Outcome placed = applyEdits(outcome.snapshot, place);
        QVERIFY(valueOf(placed.snapshot, placed.created.at(0), "collision_faces") != Value(0));
        QCOMPARE(faultsOf(savedAndOpened(placed.snapshot)), "");
    }

    void aShrubComesWithItsClassWithinAGame() {
        for (const auto& [from, to] :
             {std::pair("rac1_level.wad", "populated_rac1.wad"), {"rac3_level.wad", "populated_rac3.wad"}}) {
            const Snapshot source = openPopulated(from);
            const Handle shrub = everyOne(source, "shrub").back();
            const Snapshot saved = savedAndOpened(copiedInto(openPopulated(to), source, shrub).snapshot);
            QCOMPARE(differenceOfClasses(
                         classPlacedAt(saved, "shrub", valueOf(source, shrub, "position").as<Vector3>()),
                         source->classNode(source->parent(shrub)).value()),
                     "");
            QCOMPARE(faultsOf(saved), "");
        }
        const Snapshot source = openSample();
        VERIFY_CONTAINS(test::errorOf([&] {
                            copiedInto(openPopulated("populated_rac4.wad"), source,
                                       everyOne(source, "shrub-class").at(0));
                        }),
                        "game");
    }

    void aModelBecomesAClassInEveryGame_data() { addPopulatedRows(); }
    void aModelBecomesAClassInEveryGame() {
        const Snapshot level = populatedLevel();
        const Vector3 position(90, 90, 60);
        const Import import = level->prepareImport(
            {.model = shapes::modelOf({shapes::torus(40, 24)}), .at = position}, Progress::unwatched());
        const Snapshot saved = savedAndOpened(applyEdits(level, import.edits).snapshot);
        const Node node = classPlacedAt(saved, "tie", position);
        QCOMPARE(node.model->lods.front().triangleCount(), 2U * 40 * 24);
        QCOMPARE(differenceOfClasses(node, import.preview), "");
        QCOMPARE(faultsOf(saved), "");
    }

    void aSequelsAmbientColoursAreEdited() {
        for (const char* name : {"rac2_level.wad", "populated_rac3.wad", "populated_rac4.wad"}) {
            const Snapshot level = openPopulated(name);
            Colors colors = valueAt(level, "tie/1", "ambient_colors").as<Colors>();
            std::ranges::fill(colors, Color{96, 32, 16});
            const Snapshot saved = savedAndOpened(withValue(level, "tie/1", "ambient_colors", colors));
            QCOMPARE(valueAt(saved, "tie/1", "ambient_colors"), Value(colors));
            QCOMPARE(valueAt(saved, "tie/2", "ambient_colors"), valueAt(level, "tie/2", "ambient_colors"));
        }
    }
};

} // namespace

TRESTLE_SUITE(ClassCopyTest)

} // namespace trestle::ratchet

#include "class_copy_test.moc"
