#include "formats/ratchet/level/level_scene.h"

#include "core/base/parallel.h"
#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/level/handles.h"

#include <unordered_map>

namespace trestle::ratchet {
namespace {

Node placedClassNode(const LevelState& state, std::int32_t number, const Affine& transform) {
    Node node{.model = placeholderModel(), .transform = transform};
    Sphere sphere{.radius = 0.5F};
    if (const TieClass* decoded = state.decodedClass(number)) {
        const ClassDistances distances = state.distancesOf(number);
        node.model = state.findClass(number)->model();
        node.lodDistances = {distances[0], distances[1], distances[2]};
        node.skippedByGame = decoded->skippedByGame();
        sphere = {decoded->sphere.centre * decoded->scale, std::abs(decoded->sphere.radius * decoded->scale)};
    }
    node.sphere = {transform * sphere.centre, sphere.radius * transform.linear().colwise().norm().maxCoeff()};
    return node;
}

bool litAlike(const TieInstance& first, const TieInstance& second) {
    constexpr std::ptrdiff_t linearElements = 12;
    return first.classNumber == second.classNumber && first.lightSelector == second.lightSelector &&
           first.ambient == second.ambient &&
           std::equal(first.matrix.bits.begin(), first.matrix.bits.begin() + linearElements,
                      second.matrix.bits.begin());
}

void updateTieNode(Node& node, std::size_t row, const LevelState& state, const LevelState* shown) {
    if (!state.ties().exists(row)) {
        node = {};
        return;
    }
    const TieInstance& tie = state.ties()[row];
    const bool keepsPalette =
        shown != nullptr && shown->ties().exists(row) && litAlike(tie, shown->ties()[row]);
    auto palette =
        keepsPalette ? std::move(node.palette) : std::make_shared<const Palette>(state.litColorsOf(tie));
    node = placedClassNode(state, tie.classNumber, tie.matrix.usableTransform());
    node.object = tieHandle(row);
    node.palette = std::move(palette);
    node.drawDistance = static_cast<float>(std::clamp(tie.drawDistance, 0, gameMaxDrawDistance));
    node.skippedByGame = node.skippedByGame || tie.drawDistance <= 0;
}

void buildScene(Scene& scene, const LevelState& state) {
    scene = {.upAxis = 2, .gridStep = 1, .layers = {{.name = "ties", .title = "Ties", .instanced = true}}};
    const std::vector<std::int32_t>& numbers = state.opened().core.classOrder;
    parallelFor(numbers.size(), [&](std::size_t place) { state.findClass(numbers[place])->model(); });
    scene.nodes.resize(state.ties().rowCount());
    for (std::size_t row = 0; row < scene.nodes.size(); ++row) {
        updateTieNode(scene.nodes[row], row, state, nullptr);
    }
}

std::vector<std::size_t> rowsToUpdate(const LevelState& state, const LevelState& shown) {
    std::vector<std::size_t> rows = state.ties().differences(shown.ties());
    const std::vector<std::int32_t> classes = state.classesDifferingFrom(shown);
    for (std::size_t row = 0; !classes.empty() && row < state.ties().rowCount(); ++row) {
        if (std::ranges::binary_search(classes, state.ties()[row].classNumber)) {
            rows.push_back(row);
        }
    }
    return rows;
}

/// The corners of a class's LOD 0, and the box round them.
struct ClassCorners {
    std::vector<Vector3> points;
    Box box;
};

ClassCorners cornersOf(const TieClass& tieClass) {
    ClassCorners corners;
    for (const TiePacket& packet : tieClass.lods[0]) {
        for (const TieStrip& strip : packet.strips) {
            for (std::size_t corner = 0; strip.count >= 3 && corner < strip.count; ++corner) {
                corners.points.push_back(
                    tieClass.toClassSpace(packet.vertices[packet.corners[strip.first + corner]].position));
                corners.box.extend(corners.points.back());
            }
        }
    }
    return corners;
}

} // namespace

void updateLevelScene(Scene& scene, const LevelState& state, const LevelState* shown) {
    if (shown == nullptr) {
        buildScene(scene, state);
    } else {
        scene.nodes.resize(std::max(scene.nodes.size(), state.ties().rowCount()));
        for (const std::size_t row : rowsToUpdate(state, *shown)) {
            updateTieNode(scene.nodes[row], row, state, shown);
        }
    }
    if (state.opened().looseClass) {
        scene.nodes = {neutralClassNode(state, state.opened().core.classOrder.front())};
    }
}

Node neutralClassNode(const LevelState& state, std::int32_t number) {
    AmbientColors ambient;
    ambient.fill(storedAmbient({72, 72, 72}, 0));
    const LightSet lights{Light{Vector3::Constant(0.55F), 0, Vector3(-2, 3, -6) / 7},
                          Light{Vector3::Constant(0.2F), 0, Vector3(6, -3, 2) / 7}};
    Node node = placedClassNode(state, number, Affine::Identity());
    node.object = classHandle(number);
    node.palette = std::make_shared<const Palette>(
        lightSlots(state.findClass(number)->normals, Matrix3::Identity(), ambient, lights));
    return node;
}

Box levelBounds(const LevelState& state) {
    std::unordered_map<std::int32_t, ClassCorners> classes;
    for (const std::int32_t number : state.opened().core.classOrder) {
        if (const TieClass* decoded = state.decodedClass(number)) {
            classes.emplace(number, cornersOf(*decoded));
        }
    }
    if (state.opened().looseClass) {
        return classes.begin()->second.box;
    }
    Box bounds;
    for (std::size_t row = 0; row < state.ties().rowCount(); ++row) {
        const TieInstance& tie = state.ties()[row];
        const auto corners = classes.find(tie.classNumber);
        if (!state.ties().exists(row) || corners == classes.end() || !tie.matrix.isUsable()) {
            continue;
        }
        const Affine transform = tie.matrix.usableTransform();
        if (!bounds.contains(transformed(corners->second.box, transform))) {
            for (const Vector3& point : corners->second.points) {
                bounds.extend(transform * point);
            }
        }
    }
    return bounds;
}

} // namespace trestle::ratchet
