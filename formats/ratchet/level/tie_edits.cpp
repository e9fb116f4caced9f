#include "formats/ratchet/level/tie_edits.h"

#include "core/base/orientation.h"
#include "formats/ratchet/codec/limits.h"

namespace trestle::ratchet {
namespace {

void requireUsablePosition(const Vector3& position) {
    if (!isUsablePosition(position)) {
        fail("a tie cannot lie further than {:.0f} from the origin", maxCoordinate);
    }
}

void requireUsableLinear(const Matrix3& linear) {
    if (!isUsableLinear(linear)) {
        fail("a tie cannot be flat: each scale must be from {} to {:.0f} in size, and never zero",
             minInstanceScale, maxCoordinate);
    }
}

void requireGameplay(const LevelState& state) {
    if (state.opened().gameplay.empty()) {
        fail("this file has no readable gameplay to put a tie in");
    }
}

/// Null if no tie has slots whose normals are known.
const TieInstance* nearestLitTie(const LevelState& state, const Vector3& position) {
    const TieInstance* nearest = nullptr;
    float shortest = std::numeric_limits<float>::infinity();
    for (std::size_t row = 0; row < state.ties().rowCount(); ++row) {
        const TieInstance& tie = state.ties()[row];
        const float distance = (tie.matrix.position() - position).squaredNorm();
        if (distance < shortest && state.ties().exists(row) &&
            state.decodedClass(tie.classNumber) != nullptr) {
            nearest = &tie;
            shortest = distance;
        }
    }
    return nearest;
}

/// For each of `normals`, the colour of the neighbour's slot that faces most nearly the same way in the
/// world.
AmbientColors ambientByNearestNormal(const SlotNormals& normals, const LevelState& state,
                                     const TieInstance& neighbour) {
    const Matrix3 axes = neighbour.matrix.usableTransform().linear().colwise().normalized();
    const SlotNormals& theirs = state.findClass(neighbour.classNumber)->normals;
    AmbientColors ambient{};
    for (int slot = 0; slot < normals.rows(); ++slot) {
        const Vector3 direction = axes.transpose() * normals.row(slot).transpose();
        Eigen::Index nearest = 0;
        theirs.lazyProduct(direction).maxCoeff(&nearest);
        ambient[slot] = neighbour.ambient[nearest];
    }
    return ambient;
}

/// What the row was opened with may come back, even if it is damaged.
void requireInsertable(const LevelState& state, const TieInstance& tie, const TieInstance* opened) {
    if (state.findClass(tie.classNumber) == nullptr &&
        (opened == nullptr || opened->classNumber != tie.classNumber)) {
        fail("this level has no tie class {}", tie.classNumber);
    }
    if (opened == nullptr || opened->matrix != tie.matrix) {
        requireUsableLinear(tie.matrix.linear());
        requireUsablePosition(tie.matrix.position());
    }
}

} // namespace

void setTiePosition(LevelState& state, std::size_t row, const Vector3& position) {
    requireUsablePosition(position);
    StoredMatrix matrix = state.ties()[row].matrix;
    matrix.setPosition(position);
    state.ties().setMatrix(row, matrix);
}

void setTieLinear(LevelState& state, std::size_t row, const Matrix3& linear) {
    requireUsableLinear(linear);
    StoredMatrix matrix = state.ties()[row].matrix;
    matrix.setLinear(linear);
    state.ties().setMatrix(row, matrix);
}

void setTieMatrix(LevelState& state, std::size_t row, const StoredMatrix& matrix) {
    requireUsableLinear(matrix.linear());
    requireUsablePosition(matrix.position());
    state.ties().setMatrix(row, matrix);
}

void transformTie(LevelState& state, std::size_t row, const Eigen::Affine3d& change) {
    const Affine old = state.ties()[row].matrix.usableTransform();
    setTiePosition(state, row, (change * old.translation().cast<double>()).cast<float>());
    if (!isTranslation(change)) {
        setTieLinear(state, row, (change.linear() * old.linear().cast<double>()).cast<float>());
    }
}

void setTieUid(LevelState& state, std::size_t row, std::int32_t uid) {
    if (const auto other = state.ties().otherWithUid(row, uid)) {
        fail("tie/{} has the uid {} already", state.ties().order()->places[*other], uid);
    }
    TieInstance tie = state.ties()[row];
    tie.uid = uid;
    state.ties().put(row, tie);
}

void setTieOcclusionKey(LevelState& state, std::size_t row, std::int32_t key) {
    if (const auto other = state.ties().otherWithKey(row, key)) {
        fail("tie/{} has the occlusion index {} already", state.ties().order()->places[*other], key);
    }
    TieInstance tie = state.ties()[row];
    tie.occlusionKey = key;
    state.ties().put(row, tie);
}

std::size_t placeTie(LevelState& state, std::int32_t classNumber, const Vector3& position) {
    constexpr std::uint16_t opaque = 0x8000;
    requireGameplay(state);
    requireUsablePosition(position);
    TieInstance tie{.classNumber = classNumber,
                    .drawDistance = gameMaxDrawDistance,
                    .matrix = StoredMatrix::from(Affine(Eigen::Translation3f(position)))};
    tie.ambient.fill(storedAmbient({64, 64, 64}, opaque));
    if (const TieInstance* neighbour = nearestLitTie(state, position)) {
        tie.lightSelector = neighbour->lightSelector;
        tie.ambient = ambientByNearestNormal(state.findClass(classNumber)->normals, state, *neighbour);
    }
    return state.ties().add(tie);
}

std::size_t insertTie(LevelState& state, TieInstance tie, std::optional<std::size_t> row) {
    TieTable& table = state.ties();
    requireGameplay(state);
    requireInsertable(state, tie, row ? table.asOpened(*row) : nullptr);
    if (!row || *row >= table.rowCount()) {
        return table.add(tie);
    }
    const TieInstance& present = table[*row];
    const bool exists = table.exists(*row);
    if (!(exists && tie.uid == present.uid) && table.otherWithUid(*row, tie.uid)) {
        tie.uid = exists ? present.uid : table.unusedUid();
    }
    if (!(exists && tie.occlusionKey == present.occlusionKey) && table.otherWithKey(*row, tie.occlusionKey)) {
        tie.occlusionKey = exists ? present.occlusionKey : table.unusedKey();
    }
    table.put(*row, tie);
    return *row;
}

void requireRoomForTies(const LevelState& state) {
    if (state.ties().count() > std::max(gameMaxTies, state.opened().shownGameplay().ties.size())) {
        fail("the level would have {} ties, and the game has room for {}", state.ties().count(), gameMaxTies);
    }
}

} // namespace trestle::ratchet
