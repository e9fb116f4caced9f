#pragma once

#include "core/document/document.h"
#include "core/view/view_settings.h"

namespace trestle {

/// A colour for each face of a node; alpha 0 hides the face.
using FaceColors = std::shared_ptr<const Colors>;

/// A snapshot's scene as the user has arranged it: what the renderer draws and the picker picks.
class Stage {
public:
    struct NodeState {
        /// For which the marks below were worked out.
        Handle object;
        Box bounds;
        bool selected = false;
        bool hidden = false;
        FaceColors faceColors;
    };

    enum class HiddenLayers { AtOnce, WhenNeeded };

    explicit Stage(Snapshot snapshot, HiddenLayers hiddenLayers = HiddenLayers::AtOnce);

    void show(Snapshot snapshot);
    /// Builds the scene anew, for what Document::loadAssets() has read.
    void rebuild();
    /// Cuts curved patches as the settings, or else the camera, call for. True if that changed the scene.
    bool fitSteps(const Camera& camera);
    /// Builds the postponed layers, if the settings or the selection call for one.
    void buildNeededLayers();
    const Snapshot& snapshot() const { return snapshot_; }
    const Scene& scene() const { return scene_; }
    /// Goes up with each show().
    std::uint64_t revision() const { return revision_; }

    const NodeState& state(std::size_t node) const { return states_[node]; }
    /// It has a model, is not hidden, and its layer is on.
    bool isShown(std::size_t node) const;
    /// It is a part of the shell, which is switched off, and is not selected.
    bool isHiddenShell(std::size_t node) const;

    void markSelected(std::vector<Handle> objects);
    void setHidden(std::vector<Handle> objects);
    /// Sorted.
    const std::vector<Handle>& hidden() const { return hidden_; }
    /// Objects that clicks and boxes do not select.
    void setLocked(std::vector<Handle> objects);
    /// Sorted.
    const std::vector<Handle>& locked() const { return locked_; }
    bool isLocked(Handle object) const;
    /// By node. Colours that do not fit their node, as after an edit, are dropped.
    void setFaceColors(const std::vector<FaceColors>& colors);

    /// Encloses every node, shown or not.
    const Box& extent() const { return extent_; }
    /// Points that enclose what is shown, aids left out.
    std::vector<Vector3> shownPoints() const;
    Box shownBounds() const;
    /// Points that enclose these objects and parts, and all that has one of them for a parent.
    std::vector<Vector3> pointsOf(std::span<const Handle> objects) const;
    Box boundsOf(std::span<const Handle> objects) const;
    /// The objects of the nodes that are shown, each once.
    std::vector<Handle> shownObjects() const;
    /// Where a level that has only placements is given a floor to stand on.
    std::optional<float> floorHeight() const { return floorHeight_; }

    ViewSettings settings;

private:
    void refreshMarks();

    Snapshot snapshot_;
    Scene scene_;
    std::uint64_t revision_ = 0;
    std::vector<NodeState> states_;
    std::vector<Handle> selected_;
    std::vector<Handle> hidden_;
    Box extent_;
    std::optional<float> floorHeight_;
    std::optional<std::size_t> shellLayer_;
    std::vector<Handle> locked_;
};

} // namespace trestle
