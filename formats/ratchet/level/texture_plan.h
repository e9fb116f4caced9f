#pragma once

#include "formats/ratchet/level/class_table.h"
#include "formats/ratchet/level/texture_encode.h"

namespace trestle::ratchet {

/// How a save fits the imported classes' textures into the tie texture table, using the room of those that
/// no class names any longer.
struct TexturePlan {
    std::size_t keptCount = 0;
    /// The entries after those are cut off, with their pixels and GS RAM.
    std::size_t cutCount = 0;
    /// Those of them that are still named. They are appended again, in this order.
    std::vector<std::size_t> moved;
    /// New textures that take the entry and the bytes of an unused one of their size.
    std::map<std::size_t, SharedTexture> overwritten;
    /// The other new ones, which follow `moved`.
    std::vector<SharedTexture> appended;

    std::size_t count() const { return keptCount + moved.size() + appended.size(); }
    /// Its place after the save, of an opened texture that a class names or of an added one.
    std::size_t numberOf(std::size_t opened) const;
    std::size_t numberOf(const SharedTexture& added) const;
};

TexturePlan planTextures(const ClassTable& classes);

} // namespace trestle::ratchet
