#pragma once

#include "core/scene/handle.h"
#include "core/scene/model.h"
#include "core/scene/overlay.h"

#include <bitset>
#include <functional>
#include <limits>

namespace trestle {

struct Layer {
    /// As the command line spells it: "ties".
    std::string name;
    std::string title;
    /// Drawn model by model, with textures, morphs, and palettes or else normals. Any other layer is merged
    /// into large buffers and drawn in flat colours, unless it is `textured` or the `sky`.
    bool instanced = false;
    bool shownAtFirst = true;
    /// An inspection aid (a grid, markers), left out of an export and of the level's bounds.
    bool aid = false;
    /// Where faces of two layers coincide, the higher one is seen and picked.
    int precedence = 0;
    /// The layer that an export takes this one with, if it is a part that is only hidden apart.
    std::string partOf;
    /// Merged by material, and drawn with its textures and vertex colours.
    bool textured = false;
    /// Drawn first and in order, blended, around the camera, with no depth, light or fog. It is never picked,
    /// and is not part of the level's bounds.
    bool sky = false;
    /// It has no nodes yet: see Scene::allowsPostponing.
    bool postponed = false;
    /// Its faces are drawn and picked from the front only. For a layer in flat colours.
    bool oneSided = false;
    /// Showing this layer also shows the shell nodes of the other layers.
    bool showsShell = false;
    /// The other layers are seen through it, and it does not fight with faces that coincide with its own.
    /// For a layer in flat colours.
    bool translucent = false;
    /// The backs of its faces are striped. For a layer in flat colours.
    bool marksBacks = false;
    /// What its colours mean while it is shown and not styled.
    std::vector<LegendEntry> legend = {};
};

/// Surfaces that a player does not see as walls. They would hide the level, so they start hidden.
enum class Shell : std::uint8_t {
    None,
    /// Clips, triggers and other faces that the game does not draw.
    Tool,
    /// The box that closes the level.
    Sky,
};

/// LOD 0 morphs into LOD 1 from near to mid, and LOD 1 into LOD 2 from mid to far.
struct LodDistances {
    float nearDistance = 0;
    float midDistance = 0;
    float farDistance = 0;
};

/// A model placed in the world.
struct Node {
    /// What a click on it selects. May be null, and several nodes may name one object.
    Handle object;
    std::size_t layer = 0;
    /// Null in a node that stands for nothing now, such as a deleted object's.
    std::shared_ptr<const Model> model;
    Affine transform = Affine::Identity();
    std::shared_ptr<const Palette> palette;
    std::optional<LodDistances> lodDistances;
    /// In the world: the game's own sphere, from which it takes the LOD and the distance cull.
    Sphere sphere;
    float drawDistance = std::numeric_limits<float>::infinity();
    /// The game never draws it.
    bool skippedByGame = false;
    /// Multiplies the colour of its materials.
    Color color{255, 255, 255};
    /// Above 0 for curved patches: how long a side of one is in the world, on average. Its one LOD is cut
    /// by Scene::steps, and morphs onto the surface of half as many.
    float patchSize = 0;
    /// Its place in a Visibility mask; negative if the game never hides it so.
    int visibilityBit = -1;
    Shell shell = Shell::None;
    /// It is collision, so things stand on it even while its layer is hidden.
    bool solid = false;
    /// The light of a model that has Mesh::colorIndices, in any number of colours. It takes the place of
    /// `palette`, which may be null or approximate it.
    std::shared_ptr<const std::vector<Color>> colorTable;
    /// LOD n morphs into the next from depth n to depth n + 1, for any number of LODs; never empty. It takes
    /// the place of `lodDistances`.
    std::shared_ptr<const std::vector<float>> lodDepths;

    bool hasOwnLight() const { return palette || colorTable; }
    bool hasLodsByDepth() const { return lodDistances || lodDepths; }
    Box bounds() const { return model ? transformed(model->bounds, transform) : Box(); }
};

/// How clear the air is runs linearly with depth from near to far; a pixel is fog + (pixel - fog) × that.
struct Fog {
    Color color;
    float nearDistance = 0;
    float farDistance = 0;
    float nearClearness = 1;
    float farClearness = 1;
};

/// What the game draws while its camera is in one cell of a grid.
struct Visibility {
    Box cell;
    std::bitset<1024> mask;
    /// A mask of any length. If set, it takes the place of `mask`.
    std::shared_ptr<const std::vector<bool>> bits = {};

    /// Takes any Node::visibilityBit. What the mask does not reach is drawn.
    bool hides(int bit) const {
        const auto place = static_cast<std::size_t>(bit);
        return bits ? place < bits->size() && !(*bits)[place] : place < mask.size() && !mask[place];
    }
};

/// What a level looks like. A node keeps its place in `nodes` from one snapshot to the next.
struct Scene {
    /// 1 for Y, 2 for Z.
    int upAxis = 2;
    /// A handy grid step: about a pace, in the game's units.
    float gridStep = 1;
    /// Into how many steps a patch's side is to be cut. Its owner may change this before an updateScene().
    int steps = 8;
    /// The steps that the nodes have now; 0 in a level without patches.
    int builtSteps = 0;
    /// Lets a format put off an expensive layer that is not shown at first. Its owner may clear this before
    /// an updateScene().
    bool allowsPostponing = false;
    std::vector<Layer> layers;
    std::vector<Node> nodes;
    std::optional<Color> background;
    std::optional<Fog> fog;
    /// Set if the level has a visibility grid. Gives nothing for a point in no cell, where all is drawn.
    std::function<std::optional<Visibility>(const Vector3&)> visibilityAt;
    /// The level may have scenery far from where it is played, which framing leaves out.
    bool hasFarScenery = false;
    /// Where players start, at eye height.
    std::vector<Vector3> spawns = {};
    /// By group and number, a place in `nodes`. Only slotsOf() uses it.
    std::vector<std::vector<std::uint32_t>> slotStarts = {};
    /// Of the few places that are always named, such as the player's start.
    std::vector<Overlay::Label> labels = {};
};

} // namespace trestle
