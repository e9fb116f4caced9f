#pragma once

#include "formats/titanfall/codec/tricoll.h"

namespace trestle::titanfall {

/// The game grows each query by this much before it tests a node.
constexpr double nodeMargin = 3.0 / 64;

/// For each node, how far the valid triangles below it stick out, in world units; not above 0 if they do not.
/// A header with nodes must have a node space.
std::vector<double> nodeOverhangs(const TriColl& header);

/// How far the triangles below a node stick out; 0 if the game's margin covers that.
double overhangOf(const TriColl& header, std::size_t node);

/// From 0 to 1: the size of the triangles below a node over the size of its box. 0 if they stick out.
float tightnessOf(const TriColl& header, std::size_t node);

/// Whether it has all its nodes, and no triangle sticks out of one by more than `tolerance`.
bool nodesEnclose(const TriColl& header, double tolerance);

/// Fits unturned nodes in the header's own origin and scale. False, with no change, if 16 bits cannot hold
/// them.
bool fitNodesInOwnSpace(TriColl& header);
/// Fits them in the finest space that holds them.
void fitNodes(TriColl& header);

void setHeightBits(TriColl& header);

/// For triangles with these middles, the order that makes those below each node lie together.
std::vector<std::size_t> treeOrder(std::span<const Vector3> middles);
/// Gives the triangles that order. This spoils nodes and bevels.
void orderForTree(TriColl& header);

} // namespace trestle::titanfall
