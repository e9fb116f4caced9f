#pragma once

#include "core/io/bytes.h"

#include <map>
#include <optional>
#include <set>

// Reads the mobys of a saved level as the game's loader does, with none of Trestle's section readers.
namespace trestle::ratchet {

/// What a pvar means, apart from where it is.
struct StoredPvar {
    /// With zeros for its links.
    Bytes bytes;
    /// By offset, a uid or -1.
    std::map<int, int> links;
    std::set<int> pointers;
    /// By offset, an offset in the shared data.
    std::map<int, int> shared;

    bool operator==(const StoredPvar&) const = default;
};

struct StoredMoby {
    int classNumber = 0;
    /// The group whose list has it, which is checked against its own field.
    int group = -1;
    bool isOfMission = false;
    StoredPvar pvar;

    bool operator==(const StoredMoby&) const = default;
};

struct StoredMobys {
    /// By uid.
    std::map<int, StoredMoby> mobys;
    std::vector<StoredPvar> cameras;

    bool operator==(const StoredMobys&) const = default;
};

/// Throws an Error if the file's copies differ, a uid or a pvar is used twice, a class is not listed, or an
/// occlusion record has no moby.
StoredMobys storedMobysOf(ByteView levelFile);

} // namespace trestle::ratchet
