#include "formats/ratchet/level/open_core.h"

#include "formats/ratchet/codec/level_data.h"
#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/codec/wad.h"
#include "formats/ratchet/level/damage.h"
#include "formats/ratchet/level/handles.h"

namespace trestle::ratchet {
namespace {

ByteReader dataBlockOf(const OpenedCore& core, DataBlock block) {
    return readDataBlock({core.levelData.view, partNames[dataPart]}, block, core.game);
}

class CoreOpener {
public:
    explicit CoreOpener(OpenedCore& core)
        : core_(core), index_(core.index()), textures_(core, CoreTable::TieTextures, "tie", core.problems) {}

    void open() {
        const std::vector<ClassEntry> entries = readClassEntries(index_, CoreTable::TieClasses);
        core_.blockStarts = readBlockStarts(index_, core_.game);
        core_.textureCount = textures_.count();
        attempt(core_.problems, "core-damaged", "the core data", [&] { decompress(); });
        for (const ClassEntry& entry : entries) {
            addClass(entry);
        }
        attempt(core_.problems, "class-damaged", "the shrub class table", [&] { readShrubEntries(); });
    }

private:
    void decompress() {
        const std::size_t stated = readCoreSizes(index_).decompressed;
        core_.bytes = std::make_shared<const Bytes>(decompressWad(
            dataBlockOf(core_, DataBlock::CoreData), maxCoreBytes, stated <= maxCoreBytes ? stated : 0));
        if (stated != core_.bytes->size()) {
            core_.problems.push_back(
                {.rule = "core-size",
                 .message = fmt::format("The core data has {} bytes, but its index says {}",
                                        core_.bytes->size(), stated)});
        }
    }

    void readShrubEntries() {
        std::set<std::int32_t> seen;
        for (ClassEntry& entry : readClassEntries(index_, CoreTable::ShrubClasses)) {
            if (seen.insert(entry.number).second) {
                core_.shrubEntries.push_back(std::move(entry));
            }
        }
    }

    void addClass(const ClassEntry& entry) {
        const Handle handle = classHandle(entry.number);
        if (core_.classes.contains(entry.number)) {
            core_.problems.push_back(
                {.object = handle,
                 .rule = "class-repeated",
                 .message =
                     fmt::format("The core index has class {} twice; the first is shown", entry.number)});
            return;
        }
        const auto asset = std::make_shared<ClassAsset>();
        asset->entry = entry;
        if (core_.bytes) {
            attempt(
                core_.problems, "class-damaged", fmt::format("tie class {}", entry.number),
                [&] { decode(*asset); }, handle);
        }
        core_.classes.emplace(entry.number, asset);
        core_.classOrder.push_back(entry.number);
    }

    void decode(ClassAsset& asset) {
        const ByteReader block = core_.blockAt(asset.entry.coreOffset, "class in the core");
        const ByteReader blob = block.part(0, std::min(block.size(), maxClassBytes), "class in the core");
        classBytesLeft_ -= blob.size();
        if (classBytesLeft_ < 0) {
            blob.failAt(0, "the classes share their bytes, and add up to more than a core can hold");
        }
        const TieClass& decoded = asset.decoded.emplace(readTieClass(blob, core_.game));
        asset.normals = slotNormalsOf(decoded);
        const std::vector<std::uint8_t>& numbers = asset.entry.textures;
        for (std::size_t material = 0; material < std::min(decoded.materials.size(), numbers.size());
             ++material) {
            asset.textures.push_back(textures_.get(numbers[material], classHandle(asset.entry.number)));
        }
        if (numbers.size() < decoded.materials.size()) {
            core_.problems.push_back(
                {.object = classHandle(asset.entry.number),
                 .rule = "texture-missing",
                 .message = fmt::format("Class {} has {} materials but names only {} textures",
                                        asset.entry.number, decoded.materials.size(), numbers.size())});
        }
    }

    OpenedCore& core_;
    ByteReader index_;
    TextureReader textures_;
    std::int64_t classBytesLeft_ = maxCoreBytes;
};

} // namespace

ByteReader OpenedCore::index() const {
    return dataBlockOf(*this, DataBlock::CoreIndex);
}

ByteReader OpenedCore::gsRam() const {
    return dataBlockOf(*this, DataBlock::GsRam);
}

ByteReader OpenedCore::blockAt(std::int64_t offset, std::string name) const {
    const Range range = ratchet::blockAt(blockStarts, offset, std::ssize(*bytes));
    return ByteReader(*bytes, "core").part(range.start, range.size, std::move(name));
}

std::optional<ByteReader> OpenedCore::block(CoreBlock which, std::string name) const {
    const std::optional<std::int64_t> offset =
        bytes && !blockStarts.empty() ? readBlockOffset(index(), which) : std::nullopt;
    return offset ? std::optional(blockAt(*offset, std::move(name))) : std::nullopt;
}

OpenedCore openCore(const SharedBytes& levelData, Game game) {
    OpenedCore core{.game = game, .levelData = levelData};
    attempt(core.problems, "core-damaged", "the core index", [&] { CoreOpener(core).open(); });
    return core;
}

} // namespace trestle::ratchet
