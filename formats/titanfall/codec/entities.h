#pragma once

#include "core/base/math.h"
#include "core/io/bytes.h"

// Entity text is only read: a save carries its bytes.
namespace trestle::titanfall {

struct Entity {
    /// In order; a key may repeat.
    std::vector<std::pair<std::string, std::string>> pairs;

    /// The first value of that key, or "".
    std::string_view value(std::string_view key) const;
    /// Unset unless the value is three usable numbers.
    std::optional<Vector3> vector(std::string_view key) const;
    /// From `origin` and `angles`.
    Affine placement() const;
};

struct EntityText {
    std::vector<Entity> entities;
    /// Why the reading stopped early; empty if it did not.
    std::string fault;
};

/// The text of lump 0 or of an .ent file.
EntityText readEntities(ByteView bytes);

/// The words of lump 0x18. Each after the first names an .ent file.
std::vector<std::string> readPartitionList(ByteView bytes);
/// Whether the word is safe as a part of a file name.
bool isPartitionName(std::string_view word);

/// `angles` are pitch, yaw and roll, in degrees.
Affine placementAt(const Vector3& origin, const Vector3& angles);

} // namespace trestle::titanfall
