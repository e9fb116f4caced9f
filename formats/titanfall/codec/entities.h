#pragma once

#include "core/base/math.h"
#include "core/io/bytes.h"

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

constexpr std::size_t mostEntities = 1 << 17;

struct TextSpan {
    std::size_t start = 0;
    std::size_t end = 0;

    std::string_view in(std::string_view text) const { return text.substr(start, end - start); }
};

/// Without the quotes.
struct PairSpans {
    TextSpan key;
    TextSpan value;
};

struct EntityText {
    std::vector<Entity> entities;
    /// Why the reading stopped early; empty if it did not.
    std::string fault;
    /// Of each entity, with its braces.
    std::vector<TextSpan> spans = {};
};

/// The text of lump 0 or of an .ent file.
EntityText readEntities(ByteView bytes);
/// For the text of one entity.
std::vector<PairSpans> readPairSpans(std::string_view text);

/// The words of lump 0x18. Each after the first names an .ent file.
std::vector<std::string> readPartitionList(ByteView bytes);
/// Whether the word is safe as a part of a file name.
bool isPartitionName(std::string_view word);

/// `angles` are pitch, yaw and roll, in degrees.
Affine placementAt(const Vector3& origin, const Vector3& angles);

} // namespace trestle::titanfall
