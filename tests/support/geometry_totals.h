#pragma once

#include "core/scene/scene.h"

#include <QJsonValue>
#include <QString>

namespace trestle::test {

/// The figures by which the samples describe geometry.
struct GeometryTotals {
    std::size_t triangles = 0;
    double area = 0;
    Box bounds;

    void add(const Triangle& triangle);
    void add(const Node& node, std::size_t lod = 0, float morph = 0);
    void add(const Scene& scene, std::string_view layer, std::size_t lod = 0, float morph = 0);

    /// How it differs from {"triangles", "area", "min", "max"}, or the same with "bounds"; "" if it matches.
    QString differenceFrom(const QJsonValue& expected) const;
};

Vector3 vectorOf(const QJsonValue& array);
/// "" if no coordinate differs by more than `tolerance`.
QString difference(const Vector3& actual, const Vector3& expected, float tolerance = 1e-3F);

} // namespace trestle::test
