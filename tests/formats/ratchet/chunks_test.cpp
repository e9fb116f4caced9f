#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/codec/wad.h"
#include "formats/ratchet/tables/handles.h"
#include "tests/formats/ratchet/sequel_fixtures.h"

namespace trestle::ratchet {
namespace {

/// Chunks 1 and 2 are the court again, this far along X and along Y.
constexpr float chunkDistance = 300;

Bytes chunkOf(ByteView collision) {
    Bytes chunk(0x10);
    store<std::int32_t>(chunk, 4, 0x10);
    append(chunk, compressWad(collision));
    return chunk;
}

/// The RAC3 sample with its ties repeated in each chunk, and their collision in that chunk alone.
Bytes chunkedLevel(bool withPlanes = true) {
    const Snapshot court = ratchetOnly().open(sample("rac3_level.wad"));
    Snapshot all = court;
    std::vector<Bytes> chunks{chunkOf(stateOf(*court).collision().source().block)};
    Bytes settings(0x9C);
    store<std::int32_t>(settings, 0x68, withPlanes ? 2 : 0);
    for (const int axis : {0, 1}) {
        const Eigen::Vector3d offset = chunkDistance * Eigen::Vector3d::Unit(axis);
        all = edited(all, Duplicate{court->objects(tieKind), offset});
        std::vector<CollisionFace> faces;
        for (const CollisionFace& face : stateOf(*court).collision().opened()->mesh().faces.all()) {
            faces.push_back(transformedFace(face, Eigen::Affine3d(Eigen::Translation3d(offset))));
        }
        chunks.push_back(chunkOf(newCollisionBlock(faces)));
        store<float>(settings, 0x5C + 0x20 * axis + 4 * axis, 250);
        store<float>(settings, 0x6C + 0x20 * axis + 4 * axis, 1);
    }
    const Bytes saved = savedBytes(all);
    const Snapshot reopened = openBytes(saved);
    Bytes file = withGameplay(
        saved, writeSection(gameplayOf(reopened).bytes, Section::Settings, 0, settings, Game::Rac2Or3));
    for (std::size_t chunk = 0; chunk < chunks.size(); ++chunk) {
        appendAsRange(file, 0x30 + 8 * chunk, chunks[chunk]);
    }
    return file;
}

Bytes collisionOfChunk(const Snapshot& level, std::size_t chunk) {
    return decompressWad(readChunkStream(stateOf(*level).opened().chunks[chunk].view, ChunkStream::Collision)
                             .value_or(ByteReader({}, "")),
                         maxCoreBytes);
}

/// How many faces each chunk has more than in `before`.
std::vector<std::int64_t> facesGained(const Snapshot& after, const Snapshot& before) {
    std::vector<std::int64_t> gains;
    for (std::size_t chunk = 0; chunk < 3; ++chunk) {
        gains.push_back(std::ssize(readCollision(collisionOfChunk(after, chunk)).faces) -
                        std::ssize(readCollision(collisionOfChunk(before, chunk)).faces));
    }
    return gains;
}

/// The first tie's copy in a chunk.
Handle tieInChunk(const Snapshot& level, int chunk) {
    const Vector3 position = tiesOf(level)[0].matrix.position() +
                             Vector3(chunk == 1 ? chunkDistance : 0, chunk == 2 ? chunkDistance : 0, 0);
    const std::vector<Handle> ties = level->objects(tieKind);
    return *std::ranges::min_element(ties, {}, [&](Handle tie) {
        return (stateOf(*level).ties()[tie.key].matrix.position() - position).norm();
    });
}

std::int64_t followersOfTie(const Snapshot& level, Handle tie) {
    return valueOf(level, tie, "collision_faces").as<std::int64_t>();
}

Snapshot savedAfter(const Snapshot& level, const Edit& edit) {
    const test::Scratch scratch;
    saveTo(edited(level, edit, BakedCollision::Follows), scratch.path("saved.wad"));
    return ratchetOnly().open(scratch.path("saved.wad"));
}

} // namespace

class ChunksTest : public QObject {
    Q_OBJECT

    const Bytes file_ = chunkedLevel();
    const Snapshot level_ = openBytes(file_);
    const std::int64_t faces_ = followersOfTie(level_, tieInChunk(level_, 0));

private slots:
    void everyChunksCollisionIsShownAndOwned() {
        QCOMPARE(rulesOf(level_), "");
        QVERIFY(faces_ > 0 && savedBytes(level_) == file_);
        QVERIFY(level_->verify(Progress::unwatched()).disagreements.empty());
        std::int64_t shown = 0;
        for (const Handle block : level_->objects(collisionKind)) {
            shown += valueOf(level_, block, "faces").as<std::int64_t>();
        }
        QCOMPARE(shown, 3 * std::ssize(readCollision(collisionOfChunk(level_, 0)).faces));
        for (const int chunk : {1, 2}) {
            const Handle tie = tieInChunk(level_, chunk);
            QCOMPARE(followersOfTie(level_, tie), faces_);
            const Vector3 above =
                stateOf(*level_).ties()[tie.key].matrix.position() + Vector3(0.1F, 0.1F, 100);
            QVERIFY(level_->trace({above, -Vector3::UnitZ()}).hit);
        }
    }

    void anEditChangesOnlyItsOwnChunk() {
        for (const int chunk : {0, 1, 2}) {
            const Snapshot saved = savedAfter(level_, moveBy(tieInChunk(level_, chunk), 0, 0, 9));
            QCOMPARE(rulesOf(saved), "");
            QCOMPARE(facesGained(saved, level_), (std::vector<std::int64_t>{0, 0, 0}));
            for (const int other : {0, 1, 2}) {
                QCOMPARE(collisionOfChunk(saved, other) == collisionOfChunk(level_, other), other != chunk);
            }
            const Snapshot back = savedAfter(saved, moveBy(tieInChunk(level_, chunk), 0, 0, -9));
            const FaceSet faces = readCollision(collisionOfChunk(back, chunk)).faces;
            const FaceSet before = readCollision(collisionOfChunk(level_, chunk)).faces;
            QVERIFY(std::ranges::all_of(
                before.all(), [&](const CollisionFace& face) { return faces.find(face).has_value(); }));
            QCOMPARE(faces.size(), before.size());
        }
    }

    void facesGoToTheChunkThatTheirTieIsIn() {
        using Gains = std::vector<std::int64_t>;
        const Handle tie = tieInChunk(level_, 1);
        QCOMPARE(facesGained(savedAfter(level_, moveBy(tie, -chunkDistance, chunkDistance, 40)), level_),
                 (Gains{0, -faces_, faces_}));
        QCOMPARE(facesGained(savedAfter(level_, Duplicate{{tie}, {-chunkDistance, 0, 40}}), level_),
                 (Gains{faces_, 0, 0}));
        QCOMPARE(facesGained(savedAfter(level_, Delete{{tie}}), level_), (Gains{0, -faces_, 0}));
        const double toPlane = 250.0 - stateOf(*level_).ties()[tie.key].matrix.position().x();
        const Gains across = facesGained(savedAfter(level_, Duplicate{{tie}, {toPlane, 0, 0}}), level_);
        QVERIFY(across[0] > 0 && across[1] > 0 && across[2] == 0);
    }

    void withoutPlanesTheNearestChunkTakesNewFaces() {
        const Snapshot level = openBytes(chunkedLevel(false));
        QCOMPARE(facesGained(savedAfter(level, Duplicate{{tieInChunk(level, 2)}, {0, 0, 40}}), level),
                 (std::vector<std::int64_t>{0, 0, faces_}));
    }

    void theCoreKeepsRoomForTheLargestChunk() {
        const Snapshot saved = savedAfter(level_, Duplicate{level_->objects(tieKind), {500, 0, 0}});
        const ByteView room = stateOf(*saved).collision().source().block;
        QVERIFY(collisionOfChunk(saved, 1).size() > stateOf(*level_).collision().source().block.size());
        QVERIFY(room.size() >= collisionOfChunk(saved, 1).size());
        QVERIFY(collisionOfChunk(saved, 0) == collisionOfChunk(level_, 0));
        QCOMPARE(rulesOf(saved), "");
    }

    void aDamagedChunkIsNamedAndKept() {
        Bytes file = file_;
        file[readRange({file, "header"}, 0x38, "chunk").start * sectorSize + 0x10] = 'X';
        const Snapshot level = openBytes(file);
        const Snapshot saved = savedAfter(level, moveBy(tieInChunk(level, 2), 0, 0, 9));
        QCOMPARE(rulesOf(saved), "collision-damaged");
        QVERIFY(sameBytes(stateOf(*saved).opened().chunks[1].view, stateOf(*level).opened().chunks[1].view));
        QVERIFY(collisionOfChunk(saved, 2) != collisionOfChunk(level, 2));
        QVERIFY(!level->verify(Progress::unwatched()).disagreements.empty());
    }
};

TRESTLE_SUITE(ChunksTest)

} // namespace trestle::ratchet

#include "chunks_test.moc"
