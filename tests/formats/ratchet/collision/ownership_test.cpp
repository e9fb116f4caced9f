#include "tests/formats/ratchet/fixtures.h"
#include "tests/formats/ratchet/synthetic/synthetic_class.h"
#include "tests/formats/ratchet/synthetic/synthetic_collision.h"
#include "tests/formats/ratchet/synthetic/synthetic_level.h"

namespace trestle::ratchet {
namespace {

/// A made-up level, in which the owner of every face is known.
class Yard {
public:
    explicit Yard(const GroundHeight& height) {
        add(groundFaces({Vector3(40, 40, 0), Vector3(110, 80, 0)}, 1, height), Affine::Identity(), noOwner);
    }

    void add(const std::vector<CollisionFace>& faces, const Affine& transform, int owner) {
        for (const CollisionFace& face : faces) {
            faces_.push_back(roundedFace(transformedFace(face, transform.cast<double>())));
            owners_.push_back(owner);
        }
    }

    void place(const TieClass& tieClass, const Affine& transform, const std::vector<CollisionFace>& hull) {
        add(hull, transform, static_cast<int>(ties_.size()));
        ties_.push_back({tieClass.number, transform});
        classes_[tieClass.number] = &tieClass;
    }

    /// "" if every face gets its owner.
    QString mistakes() const {
        const Bytes block = newCollisionBlock(faces_);
        const CollisionMesh mesh = readCollision(block);
        const Baseline baseline(mesh, {}, {});
        const Ownership ownership(baseline, ties_, classes_);
        std::vector<int> found(mesh.faces.size(), noOwner);
        for (std::size_t tie = 0; tie < ties_.size(); ++tie) {
            for (const std::uint32_t face : ownership.facesOf(tie)) {
                found[face] = ownership.ownerOf(face) == tie ? static_cast<int>(tie) : undecidedOwner;
            }
        }
        std::map<std::pair<int, int>, int> wrong;
        for (std::size_t place = 0; place < faces_.size(); ++place) {
            if (const auto face = mesh.faces.find(faces_[place]); face && found[*face] != owners_[place]) {
                ++wrong[{owners_[place], found[*face]}];
            }
        }
        std::string text;
        for (const auto& [owners, count] : wrong) {
            text += fmt::format("{} of {} went to {}; ", count, owners.first, owners.second);
        }
        return QString::fromStdString(text);
    }

private:
    std::vector<CollisionFace> faces_;
    std::vector<int> owners_;
    std::vector<TiePose> ties_;
    std::map<std::int32_t, const TieClass*> classes_;
};

/// A closed box that stands on its origin: 4 long, 2 deep and `height` high.
TieClass boxClass(std::int32_t number, float height) {
    TiePacket packet;
    for (int corner = 0; corner < 8; ++corner) {
        packet.vertices.push_back(
            {.position = {static_cast<std::int16_t>((corner & 1) != 0 ? 2048 : -2048),
                          static_cast<std::int16_t>((corner & 2) != 0 ? 1024 : -1024),
                          static_cast<std::int16_t>((corner & 4) != 0 ? 1024 * height : 0)}});
    }
    packet.corners = {6, 7, 4, 5, 1, 7, 3, 6, 2, 4, 0, 1, 2, 3};
    packet.strips = {{.count = 14}};
    return {.lods = {{{packet}, {packet}, {packet}}}, .number = number};
}

Affine standingAt(float x, float y, float z = 20, float turn = 0) {
    return Affine(Eigen::Translation3f(x, y, z) * Eigen::AngleAxisf(turn, Vector3::UnitZ()));
}

float flatGround(float /*x*/, float /*y*/) {
    return 20;
}

float rollingGround(float x, float y) {
    return 20 + 0.4F * std::sin(x / 3) * std::cos(y / 4);
}

} // namespace

class OwnershipTest : public QObject {
    Q_OBJECT

private slots:
    /// The samples' collision is their ground, 256 quads, and their ties' LOD 2.
    void theSamplesTiesOwnTheirCoarsestLodAndNoGround() {
        for (const char* name : {"rac1_level.wad", "rac2_level.wad", "rac3_level.wad"}) {
            const Snapshot level = ratchetOnly().open(sample(name));
            const CollisionState& collision = stateOf(*level).collision();
            std::size_t owned = 0;
            for (const Handle tie : level->objects(0)) {
                const TiePose pose = poseOf(stateOf(*level).ties()[tie.key]);
                const ClassSurface surface(*stateOf(*level).decodedClass(pose.classNumber));
                for (const FaceRef face : collision.facesOf(tie.key)) {
                    const Vector3 centre =
                        pose.transform.inverse() * collision.shapeOf(face).half(0).centre();
                    QVERIFY2(surface.nearest(centre, 0.1F, 0.1F), idOf(*level, tie).c_str());
                    ++owned;
                }
            }
            QCOMPARE(owned + 256, collision.opened()->mesh().faces.size());
        }
    }

    void aCoarseOffsetHullIsFoundWithOrWithoutRepeats() {
        for (std::int32_t number = 1000; number < 1005; ++number) {
            const TieClass tieClass = syntheticClass(number);
            for (const int instances : {1, 3}) {
                Yard yard(rollingGround);
                const std::vector<CollisionFace> hull = coarseHull(tieClass, 4, 1, 0.4F, 3);
                yard.place(tieClass, standingAt(52, 60, 20, 0.3F), hull);
                if (instances > 1) {
                    yard.place(tieClass, standingAt(75, 58, 20, 2) * Eigen::Scaling(-1.3F, 1.0F, 0.8F), hull);
                    yard.place(tieClass, standingAt(98, 62, 19.5F, 4), hull);
                }
                QCOMPARE(yard.mistakes(), "");
            }
        }
    }

    void touchingTiesKeepTheirOwnFacesAndLeaveTheGround() {
        const TieClass wall = boxClass(1, 3);
        const TieClass crate = boxClass(2, 2);
        for (const float offset : {0.0F, 0.25F}) {
            for (const int walls : {1, 2, 5}) {
                Yard yard(flatGround);
                for (int place = 0; place < walls; ++place) {
                    yard.place(wall, standingAt(50 + 4 * static_cast<float>(place), 60),
                               coarseHull(wall, 4, 1, offset, 1));
                }
                yard.place(crate, standingAt(50, 62), coarseHull(crate, 4, 1, offset, 2));
                yard.place(crate, standingAt(50.5F, 60, 23, 0.4F), coarseHull(crate, 4, 1, offset, 2));
                QCOMPARE(yard.mistakes(), "");
            }
        }
    }

    void aTieWithoutCollisionTakesNoGround() {
        const TieClass rug = boxClass(1, 0.05F);
        const TieClass crate = boxClass(2, 2);
        Yard yard(flatGround);
        for (const float x : {50.0F, 60.0F, 70.0F}) {
            yard.place(rug, standingAt(x, 50), {});
            yard.place(crate, standingAt(x, 70), {});
        }
        QCOMPARE(yard.mistakes(), "");
    }

    void whatStandsBesideOneInstanceIsNotTheClasss() {
        const TieClass wall = boxClass(1, 3);
        Yard yard(rollingGround);
        for (const float x : {50.0F, 60.0F, 70.0F}) {
            yard.place(wall, standingAt(x, 60), coarseHull(wall, 4, 1, 0.1F, 1));
        }
        yard.add(coarseHull(wall, 4, 1, 0, 9), standingAt(50, 61.35F, 20.5F) * Eigen::Scaling(0.15F),
                 noOwner);
        QCOMPARE(yard.mistakes(), "");
    }

    /// Its ties are strewn at random, so that many stand inside each other.
    void inACrowdedLevelNearlyEveryFaceFindsItsTie() {
        const Snapshot level = openBytes(syntheticLevel(12, 150));
        const CollisionState& collision = stateOf(*level).collision();
        std::size_t owned = 0;
        std::size_t foreign = 0;
        for (const Handle tie : level->objects(0)) {
            const std::int32_t number = stateOf(*level).ties()[tie.key].classNumber;
            for (const FaceRef face : collision.facesOf(tie.key)) {
                ++(collision.shapeOf(face).type == 1 + number % 12 ? owned : foreign);
            }
        }
        const auto solid =
            std::ranges::count_if(collision.opened()->mesh().faces.all(),
                                  [](const CollisionFace& face) { return face.type != plainSurface; });
        const std::string figures = fmt::format("{} of {} found, {} foreign", owned, solid, foreign);
        QVERIFY2(owned > 0.99 * solid && foreign < 0.005 * solid, figures.c_str());
        qInfo("%s", figures.c_str());
    }
};

TRESTLE_SUITE(OwnershipTest)

} // namespace trestle::ratchet

#include "ownership_test.moc"
