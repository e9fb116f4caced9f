#include "formats/ratchet/scenery/level_scene.h"

#include "core/base/parallel.h"
#include "core/scene/node_slots.h"
#include "core/view/face_style.h"
#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/level/collision_inspection.h"
#include "formats/ratchet/level/level_collision.h"
#include "formats/ratchet/scenery/moby_nodes.h"
#include "formats/ratchet/scenery/object_nodes.h"
#include "formats/ratchet/scenery/scenery.h"
#include "formats/ratchet/scenery/scenery_nodes.h"
#include "formats/ratchet/tables/handles.h"

#include <unordered_map>
#include <utility>

namespace trestle::ratchet {
namespace {

Node placedClassNode(const LevelState& state, std::int32_t number, const Affine& transform) {
    Node node{.layer = tiesLayer,
              .model = placeholderModel(),
              .transform = transform,
              .sphere = sphereOfTie(state, number, transform)};
    if (const TieClass* decoded = state.decodedClass(number)) {
        const ClassDistances distances = state.classes().distancesOf(number);
        node.model = state.textures().appliedTo(state.findClass(number)->model());
        node.lodDistances = {distances[0], distances[1], distances[2]};
        node.skippedByGame = decoded->skippedByGame();
    }
    return node;
}

/// For the node of a sequel's class.
void setColorTable(Node& node, const TieClass& tieClass, const std::vector<std::uint16_t>& colors,
                   const LightSet& lights) {
    if (node.model != placeholderModel()) {
        node.colorTable = std::make_shared<const std::vector<Color>>(
            lightSequelBlends(tieClass, colors, Lighter(lights, node.transform.linear())));
    }
}

bool litAlike(const TieInstance& first, const TieInstance& second) {
    constexpr std::ptrdiff_t linearElements = 12;
    return first.classNumber == second.classNumber && first.lightSelector == second.lightSelector &&
           first.ambient == second.ambient && first.colors == second.colors &&
           std::equal(first.matrix.bits.begin(), first.matrix.bits.begin() + linearElements,
                      second.matrix.bits.begin());
}

void updateTieNode(Node& node, std::size_t row, const LevelState& state, const LevelState* shown) {
    if (!state.ties().exists(row)) {
        node = {};
        return;
    }
    const TieInstance& tie = state.ties()[row];
    const bool keepsPalette = shown != nullptr && shown->ties().exists(row) &&
                              litAlike(tie, shown->ties()[row]) &&
                              state.findClass(tie.classNumber) == shown->findClass(tie.classNumber);
    auto palette =
        keepsPalette ? std::move(node.palette) : std::make_shared<const Palette>(state.litColorsOf(tie));
    auto colorTable = std::move(node.colorTable);
    node = placedClassNode(state, tie.classNumber, tie.matrix.usableTransform());
    if (keepsPalette) {
        node.colorTable = std::move(colorTable);
    } else if (const TieClass* decoded = state.decodedClass(tie.classNumber);
               decoded != nullptr && !decoded->blends.empty()) {
        setColorTable(node, *decoded, tie.colors, selectLights(state.lights(), tie.lightSelector));
    }
    node.object = tieHandle(row);
    node.palette = std::move(palette);
    node.drawDistance = static_cast<float>(std::clamp(tie.drawDistance, 0, gameMaxDrawDistance));
    node.skippedByGame = node.skippedByGame || tie.drawDistance <= 0;
    node.visibilityBit = state.occlusionBitOf(row);
}

void startScene(Scene& scene, const LevelState& state) {
    const OpenedLevel& level = state.opened();
    const std::vector<std::int32_t>& numbers = state.classes().order();
    parallelFor(numbers.size() + 2, [&](std::size_t job) {
        if (job == 0) {
            if (!scene.allowsPostponing) {
                state.collision().opened();
            }
        } else if (job == 1) {
            level.scenery();
        } else {
            state.findClass(numbers[job - 2])->model();
        }
    });
    scene = {.allowsPostponing = scene.allowsPostponing, .layers = levelLayers()};
    if (const std::shared_ptr<const VisibilityGrid>& grid = level.scenery().visibility) {
        scene.visibilityAt = [grid](const Vector3& point) { return grid->at(point); };
    }
}

std::vector<std::size_t> tiesToUpdate(const LevelState& state, const LevelState& shown) {
    std::vector<std::size_t> rows = state.ties().differences(shown.ties());
    const std::vector<std::int32_t> classes = state.classes().differences(shown.classes());
    for (std::size_t row = 0; !classes.empty() && row < state.ties().rowCount(); ++row) {
        if (std::ranges::binary_search(classes, state.ties()[row].classNumber)) {
            rows.push_back(row);
        }
    }
    return rows;
}

/// The corners of a class's LOD 0, and the box around them.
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

std::vector<Layer> levelLayers() {
    return {
        {.name = "ties", .title = "Ties", .instanced = true},
        {.name = "terrain", .title = "Terrain", .textured = true},
        {.name = "shrubs", .title = "Shrubs", .instanced = true},
        {.name = "sky", .title = "Sky", .sky = true},
        {.name = "mobys", .title = "Mobys", .instanced = true},
        {.name = "collision",
         .title = "Collision",
         .shownAtFirst = false,
         .precedence = 1,
         .postponed = true,
         .translucent = true,
         .marksBacks = true,
         .legend = collisionLegend()},
        {.name = "markers",
         .title = "Mobys without a mesh",
         .instanced = true,
         .aid = true,
         .legend = repeatingColorsNote("Moby markers by class")},
        {.name = "gameplay", .title = "Paths, volumes and lights", .aid = true, .legend = objectLegend()}};
}

void updateLevelScene(Scene& scene, const LevelState& state, const LevelState* shown) {
    if (state.opened().looseClass && state.classes().order().empty()) {
        Node node = mobyClassNode(state, 0);
        const Layer layer = levelLayers()[std::exchange(node.layer, 0)];
        scene = {.layers = {layer}, .nodes = {node}};
        return;
    }
    if (state.opened().looseClass) {
        scene = {.layers = {levelLayers().front()},
                 .nodes = {neutralClassNode(state, state.classes().order().front())}};
        return;
    }
    if (shown == nullptr) {
        startScene(scene, state);
    }
    scene.background = state.settings().background;
    scene.fog = state.settings().fog;
    // Under other lights or textures, all that is lit is made again.
    const bool looksAlike = shown != nullptr && &shown->lights() == &state.lights() &&
                            shown->textures().isSameAs(state.textures()) &&
                            state.shrubClasses().differences(shown->shrubClasses()).empty();
    const LevelState* lit = looksAlike ? shown : nullptr;
    const auto allRows = [&](std::size_t layer) {
        const auto count = [layer](const LevelState& some) {
            return layer == tiesLayer     ? some.ties().rowCount()
                   : layer == shrubsLayer ? some.shrubs().rowCount()
                                          : some.mobys().rowCount();
        };
        return allSlots(std::max(count(state), shown != nullptr ? count(*shown) : 0));
    };
    updateSlots(scene, tiesLayer, lit != nullptr ? tiesToUpdate(state, *lit) : allRows(tiesLayer),
                [&](Node& node, std::size_t row) { updateTieNode(node, row, state, lit); });
    updateSlots(scene, shrubsLayer,
                lit != nullptr ? state.shrubs().differences(lit->shrubs()) : allRows(shrubsLayer),
                [&](Node& node, std::size_t row) { node = shrubNode(state, row); });
    const bool litAsBefore =
        lit != nullptr &&
        state.lists()[Section::PointLights].differences(lit->lists()[Section::PointLights]).empty();
    const std::vector<std::size_t> mobys =
        litAsBefore ? state.mobys().differences(lit->mobys()) : allRows(mobysLayer);
    updateSlots(scene, mobysLayer, mobys, [&](Node& node, std::size_t row) { node = mobyNode(state, row); });
    if (!mobys.empty()) {
        scene.labels = playerStartLabels(state);
    }
    if (lit == nullptr) {
        std::vector<Node> fixed = fixedNodes({.terrain = terrainUnder(state.opened(), state.lights()),
                                              .skyShells = state.opened().scenery().skyShells});
        for (Node& node : fixed) {
            node.model = state.textures().appliedTo(node.model);
        }
        std::ranges::copy(fixed, slotsOf(scene, terrainLayer, 0, fixed.size()).begin());
    }
    if (!scene.allowsPostponing) {
        const bool isNew = std::exchange(scene.layers[collisionLayer].postponed, false);
        updateCollisionNodes(scene, state, isNew ? nullptr : shown);
    }
}

LightSet neutralLights() {
    return {Light{Vector3::Constant(0.55F), 0, Vector3(-2, 3, -6) / 7},
            Light{Vector3::Constant(0.2F), 0, Vector3(6, -3, 2) / 7}};
}

Node neutralClassNode(const LevelState& state, std::int32_t number) {
    AmbientColors ambient;
    ambient.fill(storedAmbient(neutralAmbient, 0));
    Node node = placedClassNode(state, number, Affine::Identity());
    node.object = classHandle(number);
    node.palette = std::make_shared<const Palette>(
        lightSlots(state.findClass(number)->normals, Matrix3::Identity(), ambient, neutralLights()));
    if (const TieClass* decoded = state.decodedClass(number);
        decoded != nullptr && !decoded->blends.empty()) {
        setColorTable(node, *decoded, uniformSequelColors(neutralAmbient, decoded->sequelSlots.size()),
                      neutralLights());
    }
    return node;
}

Sphere sphereOfTie(const LevelState& state, std::int32_t classNumber, const Affine& transform) {
    Sphere own{.radius = 0.5F};
    if (const TieClass* decoded = state.decodedClass(classNumber)) {
        own = {decoded->sphere.centre * decoded->scale, std::abs(decoded->sphere.radius * decoded->scale)};
    }
    return {transform * own.centre, own.radius * transform.linear().colwise().norm().maxCoeff()};
}

Box levelBounds(const LevelState& state) {
    std::unordered_map<std::int32_t, ClassCorners> classes;
    for (const std::int32_t number : state.classes().order()) {
        if (const TieClass* decoded = state.decodedClass(number)) {
            classes.emplace(number, cornersOf(*decoded));
        }
    }
    if (state.opened().looseClass) {
        return classes.empty() ? mobyClassNode(state, 0).bounds() : classes.begin()->second.box;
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
