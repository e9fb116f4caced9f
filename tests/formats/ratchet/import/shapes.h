#pragma once

#include "core/scene/model.h"

#include <functional>

namespace trestle::ratchet::shapes {

/// Two triangles a cell. The surface and the texture coordinates run from 0 to 1 each way.
Mesh sheet(int columns, int rows, const std::function<Vector3(float, float)>& surface);
/// Closed, with a seam in its texture each way.
Mesh torus(int columns, int rows);
Mesh hills(int cells);
Mesh cube();
/// Every face with vertices and a normal of its own.
Mesh faceted(const Mesh& mesh);

std::shared_ptr<const Image> painted(int width, int height, const std::function<Color(int, int)>& paint);
std::shared_ptr<const Model> modelOf(std::vector<Mesh> meshes);

} // namespace trestle::ratchet::shapes
