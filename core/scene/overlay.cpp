#include "core/scene/overlay.h"

namespace trestle {

void Overlay::addBox(const Box& box, const Affine& transform, Color color) {
    const auto corner = [&](int bits) -> Vector3 { return transform * box.corner(Box::CornerType(bits)); };
    for (int bits = 0; bits < 8; ++bits) {
        for (const int axisBit : {1, 2, 4}) {
            if ((bits & axisBit) == 0) {
                lines.push_back({corner(bits), corner(bits | axisBit), color});
            }
        }
    }
}

void Overlay::addOutline(const Triangle& triangle, Color color) {
    for (std::size_t i = 0; i < 3; ++i) {
        lines.push_back({triangle[i], triangle[(i + 1) % 3], color});
    }
}

void Overlay::addCircle(const Vector3& centre, const Vector3& u, const Vector3& v, Color color) {
    constexpr int segments = 64;
    const auto point = [&](int step) -> Vector3 {
        const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(step) / segments;
        return centre + std::cos(angle) * u + std::sin(angle) * v;
    };
    for (int step = 0; step < segments; ++step) {
        lines.push_back({point(step), point(step + 1), color});
    }
}

void Overlay::addCross(const Vector3& centre, float reach, Color color) {
    for (int axis = 0; axis < 3; ++axis) {
        lines.push_back({centre - reach * Vector3::Unit(axis), centre + reach * Vector3::Unit(axis), color});
    }
}

void Overlay::add(const Overlay& other) {
    lines.insert(lines.end(), other.lines.begin(), other.lines.end());
    faces.insert(faces.end(), other.faces.begin(), other.faces.end());
    dots.insert(dots.end(), other.dots.begin(), other.dots.end());
    strokes.insert(strokes.end(), other.strokes.begin(), other.strokes.end());
    labels.insert(labels.end(), other.labels.begin(), other.labels.end());
    for (const LegendEntry& entry : other.legend) {
        explain(entry);
    }
    greysScene = greysScene || other.greysScene;
}

void Overlay::addSolidBox(const Box& box, const Affine& transform, Color color, std::uint8_t sideAlpha) {
    Overlay edges;
    edges.addBox(box, transform, color);
    strokes.insert(strokes.end(), edges.lines.begin(), edges.lines.end());
    color.a = sideAlpha;
    const auto corner = [&](int bits) -> Vector3 { return transform * box.corner(Box::CornerType(bits)); };
    for (int axis = 0; axis < 3; ++axis) {
        const int u = 1 << (axis + 1) % 3;
        const int v = 1 << (axis + 2) % 3;
        for (const int side : {0, 1 << axis}) {
            faces.push_back({{corner(side), corner(side | u), corner(side | u | v)}, color});
            faces.push_back({{corner(side), corner(side | u | v), corner(side | v)}, color});
        }
    }
}

void Overlay::explain(const LegendEntry& entry) {
    if (std::ranges::find(legend, entry) == legend.end()) {
        legend.push_back(entry);
    }
}

Box Overlay::bounds() const {
    Box box;
    for (const Line& line : lines) {
        box.extend(line.from).extend(line.to);
    }
    for (const Line& stroke : strokes) {
        box.extend(stroke.from).extend(stroke.to);
    }
    for (const Face& face : faces) {
        box.extend(face.corners[0]).extend(face.corners[1]).extend(face.corners[2]);
    }
    for (const Dot& dot : dots) {
        box.extend(dot.position);
    }
    return box;
}

} // namespace trestle
