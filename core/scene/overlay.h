#pragma once

#include "core/scene/model.h"

namespace trestle {

/// A row of the viewport's legend.
struct LegendEntry {
    enum class Swatch { Fill, Line, None };

    Color color;
    std::string text;
    /// None makes the row a heading or a note.
    Swatch swatch = Swatch::Fill;

    bool operator==(const LegendEntry&) const = default;
};

/// Lines and translucent faces in world space, drawn over the scene.
struct Overlay {
    struct Face {
        Triangle corners;
        Color color;
    };

    /// Of one size on screen.
    struct Dot {
        Vector3 position;
        Color color;
    };

    /// Text beside a point, of one size on screen.
    struct Label {
        Vector3 position;
        std::string text;
        Color color;
    };

    std::vector<Line> lines;
    std::vector<Face> faces;
    std::vector<Dot> dots;
    /// Thick lines.
    std::vector<Line> strokes = {};
    std::vector<Label> labels = {};
    /// What its colours mean.
    std::vector<LegendEntry> legend = {};
    /// The scene is drawn in grey behind it.
    bool greysScene = false;

    /// The edges of `box`, placed by `transform`.
    void addBox(const Box& box, const Affine& transform, Color color);
    void addOutline(const Triangle& triangle, Color color);
    /// `u` and `v` are two radii at right angles.
    void addCircle(const Vector3& centre, const Vector3& u, const Vector3& v, Color color);
    void addCross(const Vector3& centre, float reach, Color color);
    /// Leaves out the legend entries that are here already.
    void add(const Overlay& other);
    /// Thick edges, and sides of the given alpha.
    void addSolidBox(const Box& box, const Affine& transform, Color color, std::uint8_t sideAlpha);
    /// Adds a legend entry, unless it is here already.
    void explain(const LegendEntry& entry);

    Box bounds() const;
};

} // namespace trestle
