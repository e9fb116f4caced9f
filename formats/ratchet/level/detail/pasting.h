#pragma once

#include "formats/ratchet/codec/tie_class.h"

#include <map>

namespace trestle::ratchet {

/// Tells a moby from all others outside its snapshot, even where uids repeat.
struct MobyName {
    std::int32_t uid = 0;
    std::int32_t classNumber = 0;
    /// Negative for one that was added since the level was opened.
    std::int32_t openedRow = -1;

    auto operator<=>(const MobyName&) const = default;
};

/// Mobys that are copied together, so that their links among themselves lead to the copies.
struct MobyCopies {
    struct LinkPlace {
        std::size_t pvar = 0;
        std::size_t link = 0;
    };

    /// The row of each one's copy.
    std::map<MobyName, std::int32_t> rows;
    /// The copies' links, by the moby that they named.
    std::multimap<MobyName, LinkPlace> links;
};

/// What the earlier Inserts of a command tell the later ones.
struct Pasting {
    struct TieClassCopy {
        std::int32_t number = 0;
        /// The source's, if the class was written again with 64.
        std::vector<SequelSlot> mergedSlots;
    };

    /// By the class's number in the level that it came from.
    std::map<std::int32_t, TieClassCopy> tieClasses;
    std::map<std::int32_t, std::int32_t> shrubClasses;
    MobyCopies mobys;
};

} // namespace trestle::ratchet
