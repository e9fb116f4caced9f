#pragma once

#include "formats/ratchet/codec/level_parts.h"
#include "formats/ratchet/level/class_asset.h"

namespace trestle::ratchet {

struct OpenedCore {
    Game game = Game::Rac1;
    SharedBytes levelData;
    /// Null if the core cannot be read.
    std::shared_ptr<const Bytes> bytes;
    std::vector<std::int64_t> blockStarts;
    std::map<std::int32_t, std::shared_ptr<const ClassAsset>> classes;
    /// The class numbers in the order of the index.
    std::vector<std::int32_t> classOrder;
    /// Each number once.
    std::vector<ClassEntry> shrubEntries;
    std::size_t textureCount = 0;
    std::vector<Problem> problems;
    /// By number. A class with the offset 0 has no blob.
    std::map<std::int32_t, ClassEntry> mobyEntries = {};

    // These throw an Error if they meet damage.
    ByteReader index() const;
    ByteReader gsRam() const;
    /// For a core that has its bytes.
    ByteReader blockAt(std::int64_t offset, std::string name) const;
    /// Not set if the level has no such block, or no readable core.
    std::optional<ByteReader> block(CoreBlock which, std::string name) const;
};

OpenedCore openCore(const SharedBytes& levelData, Game game);

} // namespace trestle::ratchet
