#include "tests/support/geometry_totals.h"

#include <fmt/ranges.h>

namespace trestle::test {

void GeometryTotals::add(const Triangle& triangle) {
    ++triangles;
    area += (triangle[1] - triangle[0]).cross(triangle[2] - triangle[0]).norm() / 2;
    bounds.extend(triangle[0]).extend(triangle[1]).extend(triangle[2]);
}

void GeometryTotals::add(const Node& node, std::size_t lod, float morph) {
    if (!node.model || lod >= node.model->lods.size()) {
        return;
    }
    for (const Mesh& mesh : node.model->lods[lod].meshes) {
        for (std::size_t index = 0; index < mesh.triangleCount(); ++index) {
            const Triangle local = mesh.triangle(index, morph);
            add({node.transform * local[0], node.transform * local[1], node.transform * local[2]});
        }
    }
}

void GeometryTotals::add(const Scene& scene, std::string_view layer, std::size_t lod, float morph) {
    for (const Node& node : scene.nodes) {
        if (node.model &&
            (scene.layers[node.layer].name == layer || scene.layers[node.layer].partOf == layer)) {
            add(node, lod, morph);
        }
    }
}

QString GeometryTotals::differenceFrom(const QJsonValue& expected) const {
    if (static_cast<qint64>(triangles) != expected["triangles"].toInteger(-1)) {
        return QString("%1 triangles, not %2").arg(triangles).arg(expected["triangles"].toInteger(-1));
    }
    if (!(std::abs(area - expected["area"].toDouble()) <= 1e-4 * area)) {
        return QString("area %1, not %2").arg(area).arg(expected["area"].toDouble());
    }
    const bool paired = expected["bounds"].isArray();
    return difference(bounds.min(), vectorOf(paired ? expected["bounds"][0] : expected["min"])) +
           difference(bounds.max(), vectorOf(paired ? expected["bounds"][1] : expected["max"]));
}

Vector3 vectorOf(const QJsonValue& array) {
    return Eigen::Vector3d(array[0].toDouble(NAN), array[1].toDouble(NAN), array[2].toDouble(NAN))
        .cast<float>();
}

QString difference(const Vector3& actual, const Vector3& expected, float tolerance) {
    if (((actual - expected).array().abs() <= tolerance).all()) {
        return {};
    }
    return QString::fromStdString(
        fmt::format("({}), not ({}) ", fmt::join(actual, ", "), fmt::join(expected, ", ")));
}

} // namespace trestle::test
