#pragma once

#include "formats/titanfall/codec/tricoll.h"

namespace trestle::titanfall {

/// For each node, the bounds of the sound triangles below it.
std::vector<Box> boundsBelowNodes(const TriColl& header);

/// How far the triangles below a node stick out of it, in world units; negative if they do not. `below` is
/// its entry in boundsBelowNodes(). The header must have a node space.
double overhangOf(const TriColl& header, std::size_t node, const Box& below);

/// From 0 to 1: the size of the triangles below a node over the size of its box.
float tightnessOf(const TriColl& header, std::size_t node);

/// Whether it has all its nodes, and no triangle sticks out of one by more than `tolerance`.
bool nodesEnclose(const TriColl& header, double tolerance);

/// Fits unturned nodes in the header's own origin and scale. False, with no change, if 16 bits cannot hold
/// them.
bool fitNodesInOwnSpace(TriColl& header);
/// Fits them in the finest space that holds them.
void fitNodes(TriColl& header);

void setHeightBits(TriColl& header);

/// Reorders the triangles so that those below each node lie together. This spoils nodes and bevels.
void orderForTree(TriColl& header);

} // namespace trestle::titanfall
