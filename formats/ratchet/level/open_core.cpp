#include "formats/ratchet/level/open_core.h"

#include "formats/ratchet/codec/level_data.h"
#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/codec/wad.h"
#include "formats/ratchet/level/damage.h"
#include "formats/ratchet/level/handles.h"

namespace trestle::ratchet {
namespace {

class CoreOpener {
public:
    CoreOpener(ByteView levelData, OpenedCore& core)
        : data_(levelData, partNames[dataPart]), index_(readDataBlock(data_, DataBlock::CoreIndex)),
          core_(core) {}

    void open() {
        const std::vector<ClassEntry> entries = readTieClassEntries(index_);
        blockStarts_ = readBlockStarts(index_);
        attempt(core_.problems, "core-damaged", "the core data", [&] { decompress(); });
        attempt(core_.problems, "texture-damaged", "the tie texture table", [&] {
            textureTable_ = readCoreTable(index_, CoreTable::TieTextures);
            core_.textureCount = textureTable_->size() / textureEntrySize;
        });
        for (const ClassEntry& entry : entries) {
            addClass(entry);
        }
    }

private:
    void decompress() {
        const std::size_t stated = readCoreSizes(index_).decompressed;
        core_.bytes = std::make_shared<const Bytes>(decompressWad(
            readDataBlock(data_, DataBlock::CoreData), maxCoreBytes, stated <= maxCoreBytes ? stated : 0));
        if (stated != core_.bytes->size()) {
            core_.problems.push_back(
                {.rule = "core-size",
                 .message = fmt::format("The core data has {} bytes, but its index says {}",
                                        core_.bytes->size(), stated)});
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
        const ByteReader core(*core_.bytes, "core");
        const Range block = blockAt(blockStarts_, asset.entry.coreOffset, core.size());
        const ByteReader blob =
            core.part(block.start, std::min(block.size, maxClassBytes), "class in the core");
        classBytesLeft_ -= blob.size();
        if (classBytesLeft_ < 0) {
            blob.failAt(0, "the classes share their bytes, and add up to more than a core can hold");
        }
        const TieClass& decoded = asset.decoded.emplace(readTieClass(blob));
        asset.normals = slotNormalsOf(decoded);
        const std::vector<std::uint8_t>& numbers = asset.entry.textures;
        for (std::size_t material = 0; material < std::min(decoded.materials.size(), numbers.size());
             ++material) {
            asset.textures.push_back(texture(numbers[material], asset.entry.number));
        }
        if (numbers.size() < decoded.materials.size()) {
            core_.problems.push_back(
                {.object = classHandle(asset.entry.number),
                 .rule = "texture-missing",
                 .message = fmt::format("Class {} has {} materials but names only {} textures",
                                        asset.entry.number, decoded.materials.size(), numbers.size())});
        }
    }

    std::shared_ptr<const TextureAsset> texture(int number, std::int32_t firstUser) {
        const auto [place, isNew] = textures_.try_emplace(number);
        if (isNew && textureTable_) {
            const ByteReader& table = *textureTable_;
            auto& slot = place->second;
            attempt(
                core_.problems, "texture-damaged", fmt::format("tie texture {}", number),
                [&] { slot = readTextureAsset(table, number); }, classHandle(firstUser));
        }
        return place->second;
    }

    std::shared_ptr<const TextureAsset> readTextureAsset(const ByteReader& table, int number) {
        const Texture stored =
            readTexture(readTextureEntry(table, number),
                        ByteReader(*core_.bytes, "core").rest(readPixelsOffset(index_), "pixels in the core"),
                        readDataBlock(data_, DataBlock::GsRam));
        pixelsLeft_ -= std::ssize(stored.indices);
        if (pixelsLeft_ < 0) {
            fail("the textures add up to more than the limit of {} pixels", maxTiePixels);
        }
        return std::make_shared<const TextureAsset>(fmt::format("tie_texture_{}", number), stored,
                                                    core_.bytes);
    }

    ByteReader data_;
    ByteReader index_;
    OpenedCore& core_;
    std::vector<std::int64_t> blockStarts_;
    std::optional<ByteReader> textureTable_;
    std::map<int, std::shared_ptr<const TextureAsset>> textures_;
    std::int64_t classBytesLeft_ = maxCoreBytes;
    std::int64_t pixelsLeft_ = maxTiePixels;
};

} // namespace

OpenedCore openCore(ByteView levelData) {
    OpenedCore core;
    attempt(core.problems, "core-damaged", "the core index", [&] { CoreOpener(levelData, core).open(); });
    return core;
}

} // namespace trestle::ratchet
