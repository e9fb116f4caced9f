#pragma once

#include "formats/totem/shape/tessellator.h"

// The patch as a textbook has it: the reference that the tessellator is tested and timed against.
namespace trestle::totem {

/// The sum of the 16 terms.
Vector3 plainPosition(const Net& net, float u, float v);

/// Appends the vertices and triangles of a patch, each vertex worked out by itself. Its morph target takes
/// three more sums, for the corners of the coarser triangle that it lies in.
void plainCut(const PatchShape& patch, int steps, bool withMorph, Mesh& mesh);

std::vector<PatchShape> shapesOf(const Surface& surface);

} // namespace trestle::totem
