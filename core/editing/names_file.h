#pragma once

#include "core/base/error.h"

#include <array>
#include <span>
#include <vector>

// The JSON file beside a level that holds the names which users have given to its objects.
namespace trestle {

constexpr std::size_t longestName = 80;

struct StoredName {
    /// In hundredths of a unit.
    using Position = std::array<std::int64_t, 3>;

    /// Set for a file that holds several levels.
    std::optional<int> level;
    std::string kind;
    /// The value of Kind::lastingKey, or else the KEY of the ID.
    std::string key;
    std::string name;
    /// Where the key is shared or can be renumbered: the object's origin, and how many of its kind there
    /// were.
    std::optional<Position> position;
    std::optional<std::size_t> among;

    bool operator==(const StoredName&) const = default;
};

Path namesFileOf(const Path& levelFile);

/// Empty for a point that is not finite, or too far out.
std::optional<StoredName::Position> storedPositionOf(const std::array<double, 3>& point);

/// Throws an Error if it is too long, or is not text on one line.
void requireValidName(std::string_view name);

/// Empty if there is no such file. Throws an Error for all that writeNamesFile() could not write back.
std::vector<StoredName> readNamesFile(const Path& path);
/// Without names, it removes the file.
void writeNamesFile(const Path& path, std::span<const StoredName> names);

} // namespace trestle
