#pragma once

#include "core/document/value.h"
#include "core/scene/overlay.h"

#include <functional>

// What a document can say about a level, beyond its objects and its scene.
namespace trestle {

/// How much of something that the game limits, such as memory, the edits have used.
struct Budget {
    /// As a JSON key: "memory".
    std::string name;
    std::string title;
    /// In bytes, against the original level; negative if the edits have freed some.
    std::int64_t used = 0;
    std::int64_t limit = 0;
    std::string help;
};

struct Summary {
    /// For scripts: "rac1-level".
    std::string format;
    /// For people: "Ratchet & Clank level 1, Novalis".
    std::string title;
    /// By kind's name, and any other totals.
    Record counts;
    Box bounds;
    /// Further fields of `info`.
    Record details;
    /// What support for this game rests on, where the user should know; shown when the level opens.
    std::string caution;
    /// For settings: "ratchet". Games that have the same kinds share one.
    std::string game = {};
    /// Its number in a Container, even if it was not opened from one.
    std::optional<int> level = {};
};

struct Problem {
    enum class Severity { Error, Warning };

    Severity severity = Severity::Error;
    /// Null if it is about the level as a whole.
    Handle object;
    std::string rule;
    std::string message;
    /// What a Fix edit would do, such as "Refit the nodes"; empty if there is none.
    std::string fix;
    /// The part of `object` that is at fault, such as a node or a triangle; may be null.
    Handle part = {};
    /// If set, draws the fault, where the overlay of its object or part does not.
    std::function<Overlay()> marks = {};
};

/// A part of a document's overlays that the user can switch on and off.
struct OverlayChoice {
    std::string name;
    std::string title;
    bool shownAtFirst = true;
};

/// A point of an object that can be selected and dragged in the viewport.
struct Grip {
    /// A transformable part of the object.
    Handle part;
    /// In the world.
    Vector3 position = Vector3::Zero();
    /// A handle that only bends a curve, and lies off the surface.
    bool isHandle = false;
};

/// The outcome of decoding a file and encoding it again in memory.
struct Verification {
    Record totals;
    /// These name places and sizes, never content, so that they can be pasted into a bug report.
    std::vector<std::string> disagreements;
    /// What was left out, or compared with published figures.
    std::vector<std::string> notes;
};

struct OverlayOptions {
    /// Show only this level of a tree of boxes, from 0.
    std::optional<int> depth;
    /// Names from Document::overlayChoices().
    std::vector<std::string> switchedOff;
    /// For a face that is one of many selected: only itself, without what it is linked to.
    bool partAlone = false;
};

/// A number for each face of a layer, by which the window colours and filters.
struct FaceAttribute {
    std::string name;
    std::string title;
    std::string help;
    std::string layer;
    /// A quantity is drawn as a ramp from `minimum` to `maximum`. Any other attribute's values are
    /// whole numbers, each with a colour of its own.
    bool quantity = false;
    float minimum = 0;
    float maximum = 1;
    /// The names of the values 0, 1 and so on, if they have names.
    std::vector<std::string> valueNames;
    /// Further layers whose faces have it.
    std::vector<std::string> otherLayers = {};
    /// The colours of the values 0, 1 and so on, where they are not to be chosen for it.
    std::vector<Color> valueColors = {};
};

/// The path of a ray through a level's collision.
struct Trace {
    struct Hit {
        Handle object;
        /// The face as a part that can be inspected.
        Handle face;
        float distance = 0;
        Vector3 point = Vector3::Zero();
        Vector3 normal = Vector3::UnitZ();
    };

    struct Step {
        /// Null for what is not an object, such as a cell of a grid.
        Handle object;
        std::string text;
    };

    /// The first face on the ray, whether or not the game would find it.
    std::optional<Hit> hit;
    /// Why the game's own search misses that face; empty if it finds it.
    std::string hole;
    std::vector<Step> steps;
    Overlay overlay;
    /// Such as that a shape which was left out is nearer than the hit; may be empty.
    std::string note = {};
    /// Faces that the ray passed through from behind before the hit, the nearest first.
    std::vector<Hit> backFaces = {};
};

} // namespace trestle
