#pragma once

#include "formats/totem/codec/object_header.h"

#include <span>

// Fitting and testing the spheres and boxes that the game culls and collides with.
namespace trestle::totem {

using PointSpan = std::span<const Vector3>;

Box boxOf(PointSpan points);
/// A little larger, so that no extent is 0 and rounding leaves nothing outside.
Box padded(const Box& box);

/// `points` must not be empty.
Sphere sphereRound(PointSpan points);
/// These two keep the centre of a valid sphere, and leave one that is large enough as it is.
void grow(Sphere& sphere, PointSpan points);
void grow(Sphere& sphere, const Sphere& inner);
bool isValid(const Sphere& sphere);
bool sameSphere(const Sphere& first, const Sphere& second);

/// Keeps the unknown bytes.
void setBox(StoredBox& stored, const Box& box);
void refit(PatchBounds& bounds, PointSpan net);
/// From the cube to the box; empty if there is no such box.
std::optional<Affine> placementOf(const StoredBox& box);
void grow(StoredBox& stored, PointSpan points);

/// These allow for rounding, and are false for a bound that is not finite.
bool encloses(const Sphere& sphere, PointSpan points);
bool encloses(const StoredBox& box, PointSpan points);
bool encloses(const PatchBounds& bounds, PointSpan points);
/// Whether the matrix only fits the points when it is read from the cube to the box.
bool runsBackwards(const StoredBox& box, PointSpan points);

} // namespace trestle::totem
