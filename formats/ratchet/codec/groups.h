#pragma once

#include "formats/ratchet/codec/tie_instance.h"

// The sequels' sections that name ties and shrubs by their place in the table.
namespace trestle::ratchet {

struct Groups {
    /// Places in the table; a group may be empty.
    std::vector<std::vector<std::uint16_t>> members;
    std::size_t storedSize = 0;
};

Groups readGroups(const ByteReader& section, std::size_t instanceCount);
Bytes writeGroups(const Groups& groups, ByteView oldSection);

/// Gives each tie its TieInstance::colors, or none if the section is damaged. Returns the section's size.
std::size_t readTieColors(const ByteReader& section, std::vector<TieInstance>& ties);
Bytes writeTieColors(const std::vector<TieInstance>& ties);

} // namespace trestle::ratchet
