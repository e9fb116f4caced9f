#pragma once

#include "core/io/bytes.h"

#include <optional>

// Version 29's two tables for physics objects, which go by header number.
namespace trestle::titanfall {

/// An entry of lump 0x46.
struct PhysicsHull {
    /// 0 or 0xFFFF if the header has none.
    std::uint16_t size = 0;
    ByteView blob;
};

/// These readers throw an Error if the lump does not parse. What they return points into `bytes`.
std::vector<PhysicsHull> readPhysicsHulls(ByteView bytes);
Bytes writePhysicsHulls(std::span<const PhysicsHull> hulls);

/// Tells physics objects to pass through a header that only clips.
struct ClipEntry {
    std::uint32_t header = 0;
    std::uint32_t contents = 0;

    bool operator==(const ClipEntry&) const = default;
};

/// A block of lump 0x1D.
struct PhysicsModel {
    std::int32_t model = 0;
    std::int32_t solids = 0;
    ByteView data;
    /// The text, less its `vtric` entries, before and after the place where they go.
    std::string textBefore;
    std::string textAfter;
    std::vector<ClipEntry> clips;
};

struct PhysicsModels {
    std::vector<PhysicsModel> models;
    /// From the mark that ends the list.
    ByteView tail;
};

PhysicsModels readPhysicsModels(ByteView bytes);
Bytes writePhysicsModels(const PhysicsModels& physics);

} // namespace trestle::titanfall
