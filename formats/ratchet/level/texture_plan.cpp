#include "formats/ratchet/level/texture_plan.h"

#include "formats/ratchet/codec/texture_storage.h"

namespace trestle::ratchet {
namespace {

/// False unless only zeros follow the range, and something precedes it.
bool cutOff(ByteView& bytes, const Range& range) {
    if (range.start <= 0 || range.end() > std::ssize(bytes) ||
        std::ranges::any_of(bytes.subspan(range.end()), [](std::uint8_t byte) { return byte != 0; })) {
        return false;
    }
    bytes = bytes.first(range.start);
    return true;
}

/// The bytes that every texture of a level takes. Throws an Error if a table is damaged.
class TextureLayout {
public:
    explicit TextureLayout(const OpenedCore& core)
        : uploads_(readCoreTable(core.index(), CoreTable::GsRam)),
          pixelBytes_(core.block(CoreBlock::Pixels, "pixels").value_or(ByteReader({}, "pixels")).bytes()),
          gsRam_(core.gsRam().bytes()) {
        for (const CoreTable which : {CoreTable::TieTextures, CoreTable::TerrainTextures,
                                      CoreTable::MobyTextures, CoreTable::ShrubTextures}) {
            const ByteReader table = readCoreTable(core.index(), which);
            for (std::int64_t number = 0; number < table.size() / textureEntrySize; ++number) {
                const TextureEntry& entry = entries_.emplace_back(readTextureEntry(table, number));
                pixelRanges_.push_back(pixelRangeOf(entry));
                std::ranges::copy(gsRangesOf(entry), std::back_inserter(gsRanges_));
            }
        }
        std::ranges::copy(billboardRangesOf(readCoreTable(core.index(), CoreTable::ShrubClasses)),
                          std::back_inserter(gsRanges_));
    }

    /// The first of the last tie textures that can be cut off: those whose bytes end the pixels and GS RAM,
    /// as they do for textures that a save has appended.
    std::size_t startOfTail(std::size_t count) const {
        ByteView pixels = pixelBytes_;
        ByteView gsRam = gsRam_;
        std::int64_t upload = uploads_.size();
        for (; count > 0 && ownsItsBytes(entries_[count - 1]); --count) {
            if (!cutOff(pixels, pixelRangeOf(entries_[count - 1]))) {
                break;
            }
            for (std::vector<Range> ranges = gsRangesOf(entries_[count - 1]); !ranges.empty();
                 ranges.pop_back()) {
                upload -= gsEntrySize;
                if (upload < 0 || uploads_.read<std::int32_t>(upload + 12, "offset") != ranges.back().start ||
                    !cutOff(gsRam, ranges.back())) {
                    return count;
                }
            }
        }
        return count;
    }

    bool canOverwrite(std::size_t number, const Texture& texture) const {
        const TextureEntry& entry = entries_[number];
        return entry.width == texture.width && entry.height == texture.height &&
               entry.mipCount == mipCountOf(texture) && ownsItsBytes(entry);
    }

private:
    bool ownsItsBytes(const TextureEntry& entry) const {
        const auto isOwn = [](const Range& range, std::span<const Range> all, std::int64_t end) {
            return range.start >= 0 && range.end() <= end &&
                   std::ranges::count_if(all, [&](const Range& other) { return range.overlaps(other); }) == 1;
        };
        return isOwn(pixelRangeOf(entry), pixelRanges_, std::ssize(pixelBytes_)) &&
               std::ranges::all_of(gsRangesOf(entry), [&](const Range& range) {
                   return isOwn(range, gsRanges_, std::ssize(gsRam_));
               });
    }

    ByteReader uploads_;
    ByteView pixelBytes_;
    ByteView gsRam_;
    /// The ties' come first.
    std::vector<TextureEntry> entries_;
    std::vector<Range> pixelRanges_;
    std::vector<Range> gsRanges_;
};

/// The opened textures that the classes name.
std::set<std::size_t> namedTextures(const ClassTable& classes) {
    std::set<std::size_t> named;
    for (const std::int32_t number : classes.order()) {
        const std::vector<std::uint8_t>& textures = classes.find(number)->entry.textures;
        named.insert(textures.begin(), textures.end());
    }
    named.erase(addedTexture);
    return named;
}

/// Those that only a replaced or deleted class named.
std::set<std::size_t> releasedTextures(const ClassTable& classes, const std::set<std::size_t>& named) {
    std::set<std::size_t> released;
    for (const auto& [number, imported] : classes.imported()) {
        if (const ClassAsset* old = classes.asOpened(number)) {
            std::ranges::copy_if(
                old->entry.textures, std::inserter(released, released.end()), [&](std::size_t texture) {
                    return texture < classes.opened().textureCount && !named.contains(texture);
                });
        }
    }
    return released;
}

void reclaimTextures(const ClassTable& classes, TexturePlan& plan) {
    const std::set<std::size_t> named = namedTextures(classes);
    const std::set<std::size_t> released = releasedTextures(classes, named);
    if (released.empty()) {
        return;
    }
    const TextureLayout layout(classes.opened());
    const std::size_t openedCount = plan.keptCount;
    plan.keptCount = layout.startOfTail(openedCount);
    while (plan.keptCount < openedCount && named.contains(plan.keptCount)) {
        ++plan.keptCount;
    }
    plan.cutCount = openedCount - plan.keptCount;
    plan.moved.assign(named.lower_bound(plan.keptCount), named.lower_bound(openedCount));
    for (const std::size_t number : released) {
        const auto fitting = std::ranges::find_if(plan.appended, [&](const SharedTexture& added) {
            return number < plan.keptCount && layout.canOverwrite(number, added->texture());
        });
        if (fitting != plan.appended.end()) {
            plan.overwritten[number] = *fitting;
            plan.appended.erase(fitting);
        }
    }
}

} // namespace

std::size_t TexturePlan::numberOf(std::size_t opened) const {
    const auto found = std::ranges::find(moved, opened);
    return found != moved.end() ? keptCount + (found - moved.begin()) : opened;
}

std::size_t TexturePlan::numberOf(const SharedTexture& added) const {
    for (const auto& [number, texture] : overwritten) {
        if (texture == added) {
            return number;
        }
    }
    return keptCount + moved.size() + (std::ranges::find(appended, added) - appended.begin());
}

TexturePlan planTextures(const ClassTable& classes) {
    TexturePlan appending{.keptCount = classes.opened().textureCount, .appended = classes.addedTextures()};
    // In a damaged core, who else uses a texture's bytes is not known.
    if (classes.imported().empty() || !classes.opened().problems.empty()) {
        return appending;
    }
    try {
        TexturePlan plan = appending;
        reclaimTextures(classes, plan);
        return plan;
    } catch (const Error&) {
        return appending;
    }
}

} // namespace trestle::ratchet
