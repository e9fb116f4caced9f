#include "formats/ratchet/level/tie_edits.h"

#include "formats/ratchet/codec/limits.h"

namespace trestle::ratchet {
namespace {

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
        requireUsable(tie.matrix);
    }
}

/// A sequel's tie needs a colour for each slot of its class: it takes those of the nearest tie of that class,
/// or else grey.
void fitColorsToClass(const LevelState& state, TieInstance& tie) {
    const TieClass* decoded = state.decodedClass(tie.classNumber);
    if (decoded == nullptr || !state.opened().shownGameplay().colorsSize) {
        tie.colors.clear();
        return;
    }
    tie.colors = uniformSequelColors({64, 64, 64}, roundUp(decoded->sequelSlots.size(), 2));
    float shortest = std::numeric_limits<float>::infinity();
    for (std::size_t row = 0; row < state.ties().rowCount(); ++row) {
        const TieInstance& other = state.ties()[row];
        const float distance = (other.matrix.position() - tie.matrix.position()).squaredNorm();
        if (other.classNumber == tie.classNumber && !other.colors.empty() && distance < shortest) {
            shortest = distance;
            tie.colors = other.colors;
        }
    }
}

template <typename Instance>
void requireSavable(const LevelState& state, const PlacementTable<Instance>& table,
                    PlacementLists OpenedGameplay::*lists, std::size_t most, const char* noun) {
    if (table.count() > std::max(most, table.openedCount())) {
        fail("the level would have {} {}, and the game has room for {}", table.count(), noun, most);
    }
    for (const OpenedGameplay& copy : state.opened().gameplay) {
        if ((copy.*lists).placesAreFixed && !table.keepsPlaces()) {
            fail("a damaged section refers to the {} by index, so none can be added, deleted or given "
                 "another class",
                 noun);
        }
    }
}

} // namespace

void setTieClass(LevelState& state, std::size_t row, std::int32_t classNumber) {
    TieInstance tie = state.ties()[row];
    const TieInstance* opened = state.ties().asOpened(row);
    tie.classNumber = classNumber;
    if (opened != nullptr && opened->classNumber == classNumber) {
        tie.colors = opened->colors;
    } else {
        fitColorsToClass(state, tie);
    }
    state.ties().put(row, tie);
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
    const TieInstance* neighbour = nearestLitTie(state, position);
    tie.lightSelector = neighbour != nullptr ? neighbour->lightSelector : 0;
    if (state.opened().game != Game::Rac1) {
        fitColorsToClass(state, tie);
    } else if (neighbour != nullptr) {
        tie.ambient = ambientByNearestNormal(state.findClass(classNumber)->normals, state, *neighbour);
    } else {
        tie.ambient.fill(storedAmbient({64, 64, 64}, opaque));
    }
    return state.ties().add(tie);
}

std::size_t insertTie(LevelState& state, TieInstance tie, std::optional<std::size_t> row) {
    TieTable& table = state.ties();
    requireGameplay(state);
    requireInsertable(state, tie, row ? table.asOpened(*row) : nullptr);
    // One from another level may have a class of the same number, but with other slots.
    const TieClass* decoded = state.decodedClass(tie.classNumber);
    const TieInstance* opened = row ? table.asOpened(*row) : nullptr;
    if (decoded != nullptr && tie.colors.size() < decoded->sequelSlots.size() + 2 &&
        (opened == nullptr || opened->colors != tie.colors)) {
        fitColorsToClass(state, tie);
    }
    if (!row) {
        return table.add(tie);
    }
    // One that is asked for by its handle keeps its uid and key if they are free.
    if (*row >= table.rowCount()) {
        row = table.add(tie);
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

void requireSavableTables(const LevelState& state) {
    requireSavable(state, state.ties(), &OpenedGameplay::tieLists, gameMaxTies, "ties");
    requireSavable(state, state.shrubs(), &OpenedGameplay::shrubLists, gameMaxShrubs, "shrubs");
}

} // namespace trestle::ratchet
