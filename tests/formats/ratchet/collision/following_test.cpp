#include "core/base/orientation.h"
#include "core/editing/changes.h"
#include "core/editing/command.h"
#include "formats/ratchet/collision/following.h"
#include "formats/ratchet/tables/handles.h"
#include "tests/formats/ratchet/fixtures.h"

#include <set>

namespace trestle::ratchet {
namespace {

/// The type and corners of each face of a saved level, starting at its least corner.
using StoredFaces = std::set<std::vector<float>>;

StoredFaces storedFacesOf(const Snapshot& level) {
    const Snapshot saved = openBytes(savedBytes(level));
    StoredFaces faces;
    for (const CollisionFace& face : stateOf(*saved).collision().opened()->mesh().faces.all()) {
        std::set<std::vector<float>> turns;
        for (int turn = 0; turn < face.cornerCount; turn += face.triangleCount()) {
            std::vector<float> numbers{static_cast<float>(face.type)};
            for (int corner = 0; corner < face.cornerCount; ++corner) {
                const Vector3& point = face.corners[(corner + turn) % face.cornerCount];
                numbers.insert(numbers.end(), {point.x(), point.y(), point.z()});
            }
            turns.insert(numbers);
        }
        faces.insert(*turns.begin());
    }
    return faces;
}

std::int64_t countOnlyIn(const StoredFaces& faces, const StoredFaces& other) {
    return std::ranges::count_if(faces,
                                 [&](const std::vector<float>& face) { return !other.contains(face); });
}

std::int64_t faceCountOf(const Snapshot& level, Handle tie) {
    return valueOf(level, tie, "collision_faces").as<std::int64_t>();
}

Snapshot carried(const Snapshot& level, const Edit& edit) {
    return applyEdits(level, std::array{edit}).snapshot;
}

QString collisionRulesOf(const Snapshot& level) {
    return rulesOf(level).split(' ').filter("collision").join(' ');
}

Snapshot keeping(const Snapshot& level, const Edit& edit) {
    return applyEdits(level, std::vector<Edit>{KeepCollision{}, edit}).snapshot;
}

Trace::Hit hitBelow(const Snapshot& level, const Vector3& spot) {
    return level->trace({{spot.x(), spot.y(), 300}, -Vector3::UnitZ()}).hit.value();
}

} // namespace

class FollowingTest : public QObject {
    Q_OBJECT

    Snapshot level_ = openSample();
    Handle tie_ = tieAt(level_, 0);
    Vector3 home_ = level_->frame(tie_)->translation();
    /// The tie is a tube, so a ray down its axis would miss it.
    Vector3 flank_ = home_ + Vector3(0.75F, 0.1F, 0);
    StoredFaces faces_ = storedFacesOf(level_);
    std::int64_t count_ = faceCountOf(level_, tie_);
    test::Scratch scratch_;

    /// As the next run of the command line would find it.
    Snapshot reopened(const Snapshot& level) const {
        saveTo(level, scratch_.path("level.wad"));
        return ratchetOnly().open(scratch_.path("level.wad"));
    }

    Path sideFile() const { return scratch_.path("level.wad.trestle-collision"); }

private slots:
    void aRayHitsTheTieInItsNewPlaceAndTheGroundInItsOld() {
        const Trace::Hit before = hitBelow(level_, flank_);
        QCOMPARE(before.object, tie_);
        const Snapshot moved = carried(level_, moveBy(tie_, 3, 2));
        QCOMPARE(moved->changedSince(*level_), std::vector{tie_});
        for (const Snapshot& level : {moved, reopened(moved), openBytes(savedBytes(moved))}) {
            const Trace::Hit after = hitBelow(level, flank_ + Vector3(3, 2, 0));
            QCOMPARE(after.object, tie_);
            QCOMPARE(after.distance, before.distance);
            QVERIFY(hitBelow(level, flank_).object.kind != tieKind && hitBelow(level, flank_).point.z() < 35);
        }
        QCOMPARE(countOnlyIn(faces_, storedFacesOf(moved)), count_);
        QCOMPARE(countOnlyIn(storedFacesOf(moved), faces_), count_);
    }

    void repeatedRunsNeitherDriftNorTakeANeighboursFaces() {
        const Handle neighbour = tieAt(level_, 1);
        const Eigen::Vector3d onto = (level_->frame(neighbour)->translation() - home_).cast<double>();
        const std::int64_t theirs = faceCountOf(level_, neighbour);
        Snapshot level = level_;
        for (int run = 0; run < 7; ++run) {
            level = reopened(carried(level, Transform{{tie_}, translationBy(onto / 7)}));
        }
        for (const Edit& edit :
             std::vector<Edit>{SetProperty{{tie_}, "scale", Vector3(-0.01F, 0.01F, 0.01F)},
                               moveBy(neighbour, 0.3, 0.3), SetProperty{{tie_}, "scale", Vector3(30, 30, 9)},
                               moveBy(neighbour, -0.3, -0.3), Insert{tieKind, level_->pack(tie_), tie_}}) {
            level = reopened(carried(level, edit));
            QCOMPARE(faceCountOf(level, tie_), count_);
            QCOMPARE(faceCountOf(level, neighbour), theirs);
        }
        QVERIFY(storedFacesOf(level) == faces_);
        QCOMPARE(collisionRulesOf(level), "");
    }

    void aCopyOnTopOfItsOriginalPartsFromItLater() {
        Snapshot level = reopened(carried(level_, Duplicate{{tie_}}));
        QVERIFY(storedFacesOf(level) == faces_);
        const Handle copy =
            tieAt(level, valueOf(level_, level_->parent(tie_), "instances").as<std::int64_t>());
        level = reopened(carried(level, moveBy(copy, 0, 0, 20)));
        QCOMPARE(countOnlyIn(faces_, storedFacesOf(level)), 0);
        QCOMPARE(countOnlyIn(storedFacesOf(level), faces_), count_);
        QVERIFY(storedFacesOf(reopened(carried(level, Delete{{copy}}))) == faces_);
    }

    void aMirroredTieKeepsItsOutsideAndItsTypes() {
        const Snapshot level = reopened(carried(level_, SetProperty{{tie_}, "scale.x", -1.5F}));
        const Ray ray{home_ + Vector3(2.5F, 0.1F, 2), -Vector3::UnitX()};
        const Trace trace = level->trace(ray);
        QCOMPARE(trace.hit->object, tie_);
        QVERIFY(trace.hole.empty() && trace.hit->normal.x() > 0.5F);
        QCOMPARE(valueOf(level, trace.hit->face, "surface"),
                 valueOf(level_, level_->trace(ray).hit->face, "surface"));
        QVERIFY(!level->trace({home_ + Vector3(0, 0, 2), Vector3::UnitX()}).hole.empty());
    }

    void deletingAndRevertingCarryTheFaces() {
        const Snapshot deleted = carried(level_, Delete{{tie_}});
        QCOMPARE(countOnlyIn(faces_, storedFacesOf(deleted)), count_);
        QCOMPARE(countOnlyIn(storedFacesOf(deleted), faces_), 0);
        const Edit revert = Insert{tieKind, level_->pack(tie_), tie_};
        const Snapshot reclassed = carried(level_, SetProperty{{tie_}, "class", 483});
        QCOMPARE(countOnlyIn(faces_, storedFacesOf(reclassed)), count_);
        QVERIFY(hitBelow(reclassed, flank_).point.z() > 50);
        for (const Snapshot& level : {deleted, reclassed, keeping(level_, Delete{{tie_}})}) {
            QCOMPARE(faceCountOf(carried(level, revert), tie_), count_);
            QCOMPARE(savedBytes(carried(level, revert)), savedBytes(level_));
        }
    }

    void aNewTieBorrowsFacesOrTakesItsCoarsestLod() {
        const Edit place = Place{level_->parent(tie_), {200, 200, 50}};
        const Snapshot lent = reopened(carried(level_, place));
        QCOMPARE(valueOf(lent, hitBelow(lent, {200.75F, 200.1F, 0}).face, "surface"),
                 valueOf(level_, hitBelow(level_, flank_).face, "surface"));

        Delete all{level_->objects(tieKind)};
        const Snapshot bare = reopened(carried(reopened(carried(level_, all)), place));
        QCOMPARE(faceCountOf(bare, tieAt(bare, 0)), 84);
        QVERIFY(bare->trace({{205, 200.1F, 52}, -Vector3::UnitX()}).hit.value().normal.x() > 0.5F);
    }

    void aReplacedClassGetsTheFacesOfItsNewModel() {
        const std::unique_ptr<Document> copy = level_->clone();
        LevelState& state = stateOf(*copy);
        renewClassFaces(state.collision(), state.ties(), 259, *state.findClass(483)->model());
        const Snapshot level = reopened(copy->clone());
        QCOMPARE(faceCountOf(level, tie_), 96);
        QVERIFY(hitBelow(level, flank_).point.z() > 50);
    }

    void keptCollisionStaysUntilItsTieComesBack() {
        Snapshot level = reopened(keeping(level_, moveBy(tie_, 9)));
        QCOMPARE(faceCountOf(level, tie_), 0);
        level = reopened(carried(level, moveBy(tie_, -9)));
        QVERIFY(storedFacesOf(level) == faces_);
        QCOMPARE(faceCountOf(level, tie_), count_);
        QVERIFY(storedFacesOf(keeping(level_, Duplicate{{tie_}, {0, 0, 9}})) == faces_);
        QVERIFY(storedFacesOf(reopened(keeping(level_, Delete{{tie_}}))) == faces_);

        const Snapshot nudged = carried(keeping(level_, moveBy(tie_, 0, 0, 0.25)), moveBy(tie_, 0, 0, 5));
        QCOMPARE(hitBelow(nudged, flank_).distance, hitBelow(level_, flank_).distance - 5);
    }

    void facesCanBeRetypedDeletedGivenAndTakenAway() {
        const Vector3 spot = home_ + Vector3(2, 0, 0);
        const Handle ground = hitBelow(level_, spot).face;
        const Handle top = hitBelow(level_, flank_).face;
        const Snapshot retyped = carried(carried(level_, SetProperty{{ground}, "surface", 0}),
                                         SetProperty{{ground}, "footstep", 2});
        QCOMPARE(valueOf(reopened(retyped), ground, "type"), Value(0x40));
        QCOMPARE(countOnlyIn(faces_, storedFacesOf(retyped)), 1);
        QCOMPARE(storedFacesOf(carried(level_, Delete{{ground}})).size(), faces_.size() - 1);

        const std::vector<EditOffer> offers = level_->offers(std::array{tie_, ground, top});
        QCOMPARE(offers.size(), 2U);
        QCOMPARE(offers[0].title, "Assign 1 face to tie/0");
        Snapshot level = applyEdits(applyEdits(retyped, offers[0].edits).snapshot, offers[1].edits).snapshot;
        const std::vector<Edit> revert = editsToMatch(*level, *level_, level->changedSince(*level_));
        QVERIFY(applyEdits(level, revert).snapshot->changedSince(*level_).empty());

        level = reopened(carried(reopened(level), moveBy(tie_, 0, 0, 20)));
        QCOMPARE(valueOf(level, ground, "owner"), Value(0));
        QCOMPARE(valueOf(level, top, "owner"), Value(-1));
        QCOMPARE(hitBelow(level, spot).distance, hitBelow(level_, spot).distance - 20);
        QCOMPARE(valueOf(level, top, "centre"), valueOf(level_, top, "centre"));
    }

    void aStepOfADragChangesOnlyTheMovedFacesNodes() {
        const Snapshot first = carried(level_, moveBy(tie_, 1));
        const Snapshot second = carried(level_, Duplicate{{tie_}, {2, 0, 0}});
        Scene scene = sceneOf(*level_);
        const Scene before = scene;
        first->updateScene(scene, level_.get());
        int changed = 0;
        for (std::size_t node = 0; node < before.nodes.size(); ++node) {
            changed += scene.nodes[node].model != before.nodes[node].model ? 1 : 0;
        }
        QVERIFY(changed >= 1 && changed <= 4);
        second->updateScene(scene, first.get());
        level_->updateScene(scene, second.get());
        std::size_t triangles = 0;
        for (const Node& node : scene.nodes) {
            if (node.model && scene.layers[node.layer].name == "collision") {
                const std::size_t count = node.model->lods[0].triangleCount();
                const Handle last = level_->facePart(node.object, count - 1);
                QCOMPARE(level_->faceValues("surface", node).at(count - 1),
                         *valueOf(level_, last, "surface").number());
                triangles += count;
            }
        }
        QCOMPARE(triangles, 3184U);
        QVERIFY(std::ssize(level_->overlay(tie_, {}).faces) >= count_);
    }

    void collisionOutsideTheGridIsAnErrorAndIsNotSaved() {
        const Snapshot level = carried(level_, moveBy(tie_, -500));
        VERIFY_CONTAINS(rulesOf(level), "collision-outside-grid");
        VERIFY_CONTAINS(test::errorOf([&] { savedBytes(level); }), "tie/0: a collision face reaches -39");
        Snapshot crowded = level_;
        for (int copy = 1; copy < 12; ++copy) {
            crowded = carried(crowded, Duplicate{{tie_}, {0, 0, copy / 64.0}});
        }
        VERIFY_CONTAINS(rulesOf(crowded), "collision-overflow");
        VERIFY_CONTAINS(test::errorOf([&] { savedBytes(crowded); }), "collision cell 26, ");
    }

    void aSideFileIsOnlyAnAid() {
        const Snapshot moved = reopened(carried(level_, moveBy(tie_, 3)));
        const Bytes good = test::contentOf(sideFile());
        reopened(moved);
        QCOMPARE(test::contentOf(sideFile()).size(), good.size());
        reopened(level_);
        QVERIFY(!fileExists(sideFile()));
        Bytes newer = good;
        newer[0x0C] = 2;
        for (const Bytes& bad : {good, newer, Bytes(good.begin(), good.end() - 9), Bytes()}) {
            scratch_.write("level.wad.trestle-collision", bad);
            const Snapshot level = ratchetOnly().open(scratch_.path("level.wad"));
            QCOMPARE(collisionRulesOf(level), "collision-side-file");
            QCOMPARE(faceCountOf(level, tie_), count_);
        }
    }

    void aDiscKeepsASideFileForEachLevel() {
        const Path disc = scratch_.copy(sample("rac1_disc.iso"));
        const int number = ratchetOnly().container(disc)->levels.back().number;
        const auto open = [&] { return ratchetOnly().open(disc, number); };
        const Snapshot first = open();
        for (const double step : {0.03, 0.03, 7.0, -7.06}) {
            saveTo(carried(open(), moveBy(tie_, step)), disc);
        }
        QVERIFY(fileExists(ownershipPath(disc, number)));
        const Snapshot last = open();
        QCOMPARE(collisionRulesOf(last), "");
        for (const CollisionFace& face : stateOf(*first).collision().opened()->mesh().faces.all()) {

            QVERIFY(stateOf(*last).collision().opened()->mesh().faces.find(face));
        }
    }
};

TRESTLE_SUITE(FollowingTest)

} // namespace trestle::ratchet

#include "following_test.moc"
