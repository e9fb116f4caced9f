#include "formats/ratchet/level/open_core.h"

#include "core/base/parallel.h"
#include "formats/ratchet/codec/level_data.h"
#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/codec/wad.h"
#include "formats/ratchet/level/damage.h"
#include "formats/ratchet/tables/handles.h"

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
        std::vector<std::shared_ptr<ClassAsset>> assets;
        for (const ClassEntry& entry : entries) {
            if (std::shared_ptr<ClassAsset> asset = addClass(entry)) {
                assets.push_back(std::move(asset));
            }
        }
        if (core_.bytes) {
            decodeClasses(assets);
        }
        attempt(core_.problems, "class-damaged", "the shrub class table", [&] { readShrubEntries(); });
        attempt(core_.problems, "class-damaged", "the moby class table", [&] {
            for (const ClassEntry& entry : readClassEntries(index_, CoreTable::MobyClasses)) {
                core_.mobyEntries.emplace(entry.number, entry);
            }
        });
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

    /// Null for a number that the core has already.
    std::shared_ptr<ClassAsset> addClass(const ClassEntry& entry) {
        const Handle handle = classHandle(entry.number);
        if (core_.classes.contains(entry.number)) {
            core_.problems.push_back(
                {.object = handle,
                 .rule = "class-repeated",
                 .message =
                     fmt::format("The core index has class {} twice; the first is shown", entry.number)});
            return nullptr;
        }
        auto asset = std::make_shared<ClassAsset>();
        asset->entry = entry;
        core_.classes.emplace(entry.number, asset);
        core_.classOrder.push_back(entry.number);
        return asset;
    }

    void decodeClasses(const std::vector<std::shared_ptr<ClassAsset>>& assets) {
        std::vector<std::vector<Problem>> damage(assets.size());
        const auto attemptOn = [&](std::size_t place, const std::function<void()>& work) {
            const std::int32_t number = assets[place]->entry.number;
            return damage[place].empty() &&
                   attempt(damage[place], "class-damaged", fmt::format("tie class {}", number), work,
                           classHandle(number));
        };
        std::vector<ByteReader> blobs(assets.size(), {{}, "class"});
        for (std::size_t place = 0; place < assets.size(); ++place) {
            attemptOn(place, [&] { blobs[place] = blobOf(assets[place]->entry); });
        }
        parallelFor(assets.size(), [&](std::size_t place) {
            ClassAsset& asset = *assets[place];
            attemptOn(place, [&] {
                asset.normals = slotNormalsOf(asset.decoded.emplace(readTieClass(blobs[place], core_.game)));
            });
        });
        for (std::size_t place = 0; place < assets.size(); ++place) {
            std::ranges::move(damage[place], std::back_inserter(core_.problems));
            if (ClassAsset& asset = *assets[place]; asset.decoded) {
                addTextures(asset, *asset.decoded);
            }
        }
    }

    ByteReader blobOf(const ClassEntry& entry) {
        const ByteReader block = core_.blockAt(entry.coreOffset, "class in the core");
        ByteReader blob = block.part(0, std::min(block.size(), maxClassBytes), "class in the core");
        classBytesLeft_ -= blob.size();
        if (classBytesLeft_ < 0) {
            blob.failAt(0, "the classes share their bytes, and add up to more than a core can hold");
        }
        return blob;
    }

    void addTextures(ClassAsset& asset, const TieClass& decoded) {
        const std::vector<std::uint8_t>& numbers = asset.entry.textures;
        for (std::size_t material = 0; material < std::min(decoded.materials.size(), numbers.size());
             ++material) {
            asset.textures.push_back(textures_.get(numbers[material], classHandle(asset.entry.number)));
        }
        if (numbers.size() < decoded.materials.size()) {
            core_.problems.push_back(
                {.object = classHandle(asset.entry.number),
                 .rule = "texture-missing",
                 .message = fmt::format("Class {} has {} materials but lists only {} textures",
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
