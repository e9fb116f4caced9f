#pragma once

#include "formats/ratchet/codec/gameplay.h"
#include "formats/ratchet/codec/range.h"

// A pvar is the private variables of a moby, a camera or a sound. Only the level's code knows what they mean,
// but three tables say which of their words the loader must adjust.
namespace trestle::ratchet {

struct Pvar {
    /// A word that is a moby's index.
    struct Link {
        std::int32_t offset = 0;
        /// That moby's row. Negative if the word is, or if it names a moby of a Deadlocked mission.
        std::int32_t row = -1;

        bool operator==(const Link&) const = default;
    };

    /// A word that the loader points into the level's shared data.
    struct Shared {
        std::int32_t offset = 0;
        std::int32_t target = 0;

        bool operator==(const Shared&) const = default;
    };

    Bytes bytes;
    std::vector<Link> links;
    /// The offsets of words that are offsets in this pvar.
    std::vector<std::int32_t> pointers;
    std::vector<Shared> shared;

    bool operator==(const Pvar&) const = default;
};

struct StoredPvars {
    struct Row {
        std::int32_t pvar = 0;
        std::int32_t offset = 0;
        /// In the shared data's rows.
        std::int32_t target = 0;

        bool operator==(const Row&) const = default;
    };

    std::vector<Pvar> pvars;
    /// Where each lies in the section of their data.
    std::vector<Range> table;
    std::vector<Row> links;
    std::vector<Row> pointers;
    std::vector<Row> shared;
    Bytes sharedData;
};

/// `count` is one more than the highest index in use, since the table does not store it.
StoredPvars readPvars(ByteView gameplay, Game game, std::int64_t count, std::size_t mobyCount);

struct PvarsToWrite {
    /// In the table's order, with indices in their link words.
    std::vector<Pvar> pvars;
    /// The first so many are the stored ones, which keep their place and size. The rest are new.
    std::size_t keptCount = 0;
    /// By stored pvar: its owners are gone, so its rows go too.
    std::vector<bool> released;
};

void writePvars(Bytes& gameplay, Game game, const StoredPvars& stored, const PvarsToWrite& edited);

} // namespace trestle::ratchet
