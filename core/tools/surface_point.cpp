#include "core/tools/surface_point.h"

#include "core/tools/arranging.h"
#include "core/tools/selecting.h"

namespace trestle {
namespace {

/// A corner as it is drawn moves with the LOD and the morph, so the nearest vertex of LOD 0 stands for it.
Vector3 steadyVertex(const Node& node, const Vector3& corner) {
    if (node.model->lods.size() < 2) {
        return corner;
    }
    Vector3 nearest = corner;
    float least = std::numeric_limits<float>::infinity();
    for (const Mesh& mesh : node.model->lods.front().meshes) {
        for (const std::uint32_t vertex : mesh.indices) {
            const Vector3 point = node.transform * mesh.positions[vertex];
            if (const float distance = (point - corner).squaredNorm(); distance < least) {
                least = distance;
                nearest = point;
            }
        }
    }
    return nearest;
}

} // namespace

SurfacePoint surfacePointAt(Editor& editor, const Vector2& pixel, bool snapsToVertices) {
    const std::optional<Pick> hit = pickAt(editor, pixel);
    SurfacePoint point{hit ? hit->point : surfaceUnder(editor, pixel), Vector3::Unit(editor.camera.upAxis)};
    if (const Vector3 normal = hit ? areaNormalOf(hit->corners) : Vector3::Zero(); normal.norm() > 0) {
        point.normal =
            normal.normalized() * (normal.dot(editor.camera.rayThrough(pixel).direction) > 0 ? -1 : 1);
    }
    if (const auto vertex = snapsToVertices ? vertexNear(editor, pixel) : std::nullopt) {
        point.position = *vertex;
        point.isVertex = true;
    }
    return point;
}

std::optional<Vector3> vertexNear(Editor& editor, const Vector2& pixel,
                                  const std::function<bool(std::size_t)>& skip) {
    constexpr float reach = 24;
    std::vector<Vector3> corners;
    // At a corner of an outline, the pointer is as often beside the face as on it.
    for (const float x : {0.0F, -reach / 3, reach / 3}) {
        for (const float y : {0.0F, -reach / 3, reach / 3}) {
            const Ray ray = editor.camera.rayThrough(pixel + Vector2(x, y), editor.stage().extent());
            if (const auto hit = editor.picker().pick(ray, editor.camera, skip)) {
                for (const Vector3& corner : hit->corners) {
                    corners.push_back(steadyVertex(editor.stage().scene().nodes[hit->node], corner));
                }
            }
        }
    }
    return nearestOnScreen(editor.camera, corners, pixel, reach);
}

std::optional<Vector3> nearestOnScreen(const Camera& camera, std::span<const Vector3> points,
                                       const Vector2& pixel, float reach) {
    std::optional<Vector3> nearest;
    for (const Vector3& point : points) {
        if (const auto place = camera.pixelOf(point); place && (*place - pixel).norm() < reach) {
            reach = (*place - pixel).norm();
            nearest = point;
        }
    }
    return nearest;
}

} // namespace trestle
