#pragma once

#include "formats/totem/codec/ids.h"
#include "formats/totem/codec/stream.h"

namespace trestle::totem {

/// Where the game looks for nodes, by X and Z. Each cell has a list of entries, and -1 ends a list.
struct NodeGrid {
    struct Entry {
        std::int32_t next = -1;
        std::int32_t previous = -1;
        /// The same node's entry before this one, or the next free entry.
        std::int32_t chain = -1;
        /// -1 in a free entry.
        std::int32_t cell = -1;
        Id node = 0;

        static void fields(auto& io, auto& self) {
            io(self.next, self.previous, self.chain, self.cell, self.node);
        }
    };

    Vector2 origin = Vector2::Zero();
    Opaque<8> unknown{};
    Vector2 inverseSize = Vector2::Ones();
    std::int32_t columns = 0;
    std::int32_t rows = 0;
    std::int32_t firstFree = -1;
    std::int32_t freeCount = 0;
    std::vector<std::int32_t> cells;
    std::vector<Entry> entries;
};

struct World {
    std::uint32_t flags = 0;
    /// All its nodes, and two lists whose use is not known.
    std::array<std::vector<Id>, 3> lists;
    Id root = 0;
    NodeGrid display;
    NodeGrid omniLights;
    NodeGrid collision;
    Bytes rest;
};

/// Throws an Error unless the grids have the known layout, and every index is in range.
World readWorld(ByteView payload, std::endian order);
Bytes writeWorld(const World& world, std::endian order);

} // namespace trestle::totem
