#pragma once

#include "formats/titanfall/document/map_document.h"

#include <set>

namespace trestle::titanfall {

/// Draws a header's triangles and node boxes, and marks in faultColor what lies outside a box above it.
class TreePainter {
public:
    /// Stage frames a part by the most opaque faces of its overlay, so only the part itself has this alpha.
    static constexpr std::uint8_t fillAlpha = 215;

    TreePainter(Overlay& overlay, const MapDocument& map, Handle header);

    bool isTooSmall(std::size_t node) const;
    void fillTriangle(std::size_t triangle, Color color);
    /// Only what is outside its boxes.
    void markTriangle(std::size_t triangle);
    /// A box that is too small is left to addFaults().
    void addSolidBox(std::size_t node, Color color, std::uint8_t sideAlpha);
    void addEdges(std::vector<Line>& lines, std::size_t node, Color color) const;
    void addLabel(std::size_t node, Color color);
    /// The boxes that the triangles drawn so far reach out of, with labels and a legend.
    void addFaults();

private:
    using Polygon = std::vector<Vector3>;

    /// Marks what is outside, and returns the rest.
    Polygon cutToBoxes(std::size_t triangle, const Triangle& corners);
    void addPolygon(const Polygon& polygon, Color color);
    Vector3 topOf(std::size_t node) const;

    Overlay& overlay_;
    const TriColl& data_;
    Affine placement_;
    /// By node; empty if the nodes have no place in the world.
    std::vector<double> overhangs_;
    std::set<std::size_t> faultyNodes_;
    /// Each with a point of it that is outside.
    std::vector<std::pair<std::size_t, Vector3>> faultyTriangles_;
};

} // namespace trestle::titanfall
