#include "core/view/stage.h"

#include "core/document/object_id.h"
#include "core/view/detail.h"

#include <utility>

namespace trestle {
namespace {

/// A node's vertices, or the corners of its box once there are many points: a box frames loosely.
void addPoints(std::vector<Vector3>& points, const Node& node, const Box& bounds) {
    constexpr std::size_t exactLimit = 300000;
    if (bounds.isEmpty() || node.model->lods.empty() || node.model->lods[0].meshes.empty() ||
        points.size() > exactLimit) {
        std::ranges::copy(cornersOf(bounds), std::back_inserter(points));
        return;
    }
    for (const Mesh& mesh : node.model->lods[0].meshes) {
        for (const std::uint32_t vertex : mesh.indices) {
            points.push_back(node.transform * mesh.positions[vertex]);
        }
    }
}

Box boxRound(const std::vector<Vector3>& points) {
    Box box;
    for (const Vector3& point : points) {
        box.extend(point);
    }
    return box;
}

Box boundsOfPart(const Document& document, Handle part) {
    if (const auto frame = kindOf(document, part).transformable ? document.frame(part) : std::nullopt) {
        return Box(Vector3(frame->translation()));
    }
    const Overlay overlay = document.overlay(part, {});
    // A part's faces are the part; its lines may reach far, to what it is linked to.
    return overlay.faces.empty() ? overlay.bounds() : Overlay{{}, overlay.faces}.bounds();
}

/// `selection` is sorted.
bool hasSelectedPart(const Document& document, const std::vector<Handle>& selection, Handle owner) {
    for (std::uint32_t kind = 0; !selection.empty() && kind < document.kinds().size(); ++kind) {
        const auto first = std::ranges::lower_bound(selection, Handle{kind, owner.key});
        if (document.kinds()[kind].ownerKind == owner.kind && first != selection.end() &&
            first->kind == kind && first->key == owner.key) {
            return true;
        }
    }
    return false;
}

/// The height above which most placements stand.
std::optional<float> floorOf(const Scene& scene) {
    std::vector<float> heights;
    for (const Node& node : scene.nodes) {
        if (const Layer& layer = scene.layers[node.layer];
            node.model && layer.shownAtFirst && !layer.aid && !layer.sky) {
            if (!node.hasOwnLight()) {
                return std::nullopt;
            }
            heights.push_back(node.transform.translation()[scene.upAxis]);
        }
    }
    if (heights.empty()) {
        return 0.0F;
    }
    const auto low = heights.begin() + heights.size() / 10;
    std::ranges::nth_element(heights, low);
    return std::floor(*low / scene.gridStep) * scene.gridStep;
}

} // namespace

Stage::Stage(Snapshot snapshot, HiddenLayers hiddenLayers) {
    scene_.allowsPostponing = hiddenLayers == HiddenLayers::WhenNeeded;
    show(std::move(snapshot));
    for (const Layer& layer : scene_.layers) {
        if (layer.showsShell) {
            shellLayer_ = settings.layerShown.size();
        }
        settings.layerShown.push_back(layer.shownAtFirst);
    }
    floorHeight_ = floorOf(scene_);
}

void Stage::show(Snapshot snapshot) {
    snapshot->updateScene(scene_, snapshot_.get());
    snapshot_ = std::move(snapshot);
    ++revision_;
    bool reassigned = states_.size() != scene_.nodes.size();
    states_.resize(scene_.nodes.size());
    extent_.setEmpty();
    for (std::size_t index = 0; index < states_.size(); ++index) {
        const Node& node = scene_.nodes[index];
        NodeState& state = states_[index];
        reassigned = std::exchange(state.object, node.object) != node.object || reassigned;
        // The sky is nowhere, and so is never picked or framed.
        state.bounds = node.model && !scene_.layers[node.layer].sky ? node.bounds() : Box();
        // Far enough out, a float cannot hold the camera's sums.
        if (!(state.bounds.min().array() > -1e12F).all() || !(state.bounds.max().array() < 1e12F).all()) {
            state.bounds.setEmpty();
        }
        extent_.extend(state.bounds);
        if (state.faceColors &&
            (!node.model || state.faceColors->size() != node.model->lods.at(0).triangleCount())) {
            state.faceColors.reset();
        }
    }
    if (reassigned) {
        refreshMarks();
    }
}

void Stage::rebuild() {
    scene_ = {.steps = scene_.steps, .allowsPostponing = scene_.allowsPostponing};
    show(std::exchange(snapshot_, nullptr));
}

bool Stage::fitSteps(const Camera& camera) {
    if (scene_.builtSteps == 0) {
        return false;
    }
    scene_.steps = settings.steps ? *settings.steps : stepsForView(*this, camera);
    const bool differs = scene_.steps != scene_.builtSteps;
    if (differs) {
        show(snapshot_);
    }
    return differs;
}

void Stage::buildNeededLayers() {
    // A selected object without a node may be in one of them.
    const bool selectionLacksNodes =
        !selected_.empty() && std::ranges::none_of(states_, &NodeState::selected);
    for (std::size_t layer = 0; layer < scene_.layers.size(); ++layer) {
        if (scene_.layers[layer].postponed && (settings.layerShown[layer] || selectionLacksNodes)) {
            scene_.allowsPostponing = false;
            show(snapshot_);
        }
    }
}

bool Stage::isShown(std::size_t node) const {
    return scene_.nodes[node].model && !states_[node].hidden &&
           settings.layerShown[scene_.nodes[node].layer] && !isHiddenShell(node);
}

bool Stage::isHiddenShell(std::size_t node) const {
    const Shell shell = scene_.nodes[node].shell;
    return shell != Shell::None && shellLayer_ && !settings.layerShown[*shellLayer_] &&
           !states_[node].selected && !(shell == Shell::Tool && settings.showsTools) &&
           !hasSelectedPart(*snapshot_, selected_, scene_.nodes[node].object);
}

void Stage::markSelected(std::vector<Handle> objects) {
    selected_ = std::move(objects);
    std::ranges::sort(selected_);
    refreshMarks();
    buildNeededLayers();
}

void Stage::setHidden(std::vector<Handle> objects) {
    hidden_ = std::move(objects);
    std::ranges::sort(hidden_);
    refreshMarks();
}

void Stage::setLocked(std::vector<Handle> objects) {
    locked_ = std::move(objects);
    std::ranges::sort(locked_);
    locked_.erase(std::unique(locked_.begin(), locked_.end()), locked_.end());
}

bool Stage::isLocked(Handle object) const {
    return std::ranges::binary_search(locked_, object);
}

void Stage::setFaceColors(const std::vector<FaceColors>& colors) {
    for (std::size_t index = 0; index < states_.size(); ++index) {
        const auto& model = scene_.nodes[index].model;
        const bool fits = index < colors.size() && colors[index] && model && !model->lods.empty() &&
                          colors[index]->size() == model->lods[0].triangleCount();
        states_[index].faceColors = fits ? colors[index] : nullptr;
    }
}

std::vector<Vector3> Stage::shownPoints() const {
    std::vector<Vector3> points;
    for (std::size_t index = 0; index < states_.size(); ++index) {
        if (isShown(index) && !scene_.layers[scene_.nodes[index].layer].aid) {
            addPoints(points, scene_.nodes[index], states_[index].bounds);
        }
    }
    return points;
}

Box Stage::shownBounds() const {
    return boxRound(shownPoints());
}

std::vector<Vector3> Stage::pointsOf(std::span<const Handle> objects) const {
    std::vector<Vector3> points;
    std::vector<Handle> whole;

    for (const Handle object : objects) {
        if (kindOf(*snapshot_, object).ownerKind) {
            std::ranges::copy(cornersOf(boundsOfPart(*snapshot_, object)), std::back_inserter(points));
        } else {
            whole.push_back(object);
        }
    }
    std::ranges::sort(whole);
    for (std::size_t index = 0; index < states_.size(); ++index) {
        const Node& node = scene_.nodes[index];
        if (node.model && isOrLiesBelow(*snapshot_, node.object, whole)) {
            addPoints(points, node, states_[index].bounds);
        }
    }
    return points;
}

Box Stage::boundsOf(std::span<const Handle> objects) const {
    return boxRound(pointsOf(objects));
}

std::vector<Handle> Stage::shownObjects() const {
    std::vector<Handle> objects;
    for (std::size_t index = 0; index < states_.size(); ++index) {
        if (isShown(index) && scene_.nodes[index].object) {
            objects.push_back(scene_.nodes[index].object);
        }
    }
    std::ranges::sort(objects);
    objects.erase(std::unique(objects.begin(), objects.end()), objects.end());
    return objects;
}

void Stage::refreshMarks() {
    for (std::size_t index = 0; index < states_.size(); ++index) {
        states_[index].selected = std::ranges::binary_search(selected_, scene_.nodes[index].object);
        states_[index].hidden = std::ranges::binary_search(hidden_, scene_.nodes[index].object);
    }
}

} // namespace trestle
