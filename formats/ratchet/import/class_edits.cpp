#include "formats/ratchet/import/class_edits.h"

#include "core/base/text.h"
#include "formats/ratchet/codec/derived_fields.h"
#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/level/texture_plan.h"

#include <numeric>

namespace trestle::ratchet {
namespace {

bool isAddable(const Texture& texture) {
    return std::has_single_bit<unsigned>(texture.width) && std::has_single_bit<unsigned>(texture.height);
}

/// Gives each material the level's own texture where that has one like it.
void adoptTextures(const LevelState& state, const PackedClass& packed, ClassAsset& asset) {
    const std::vector<SharedTexture> opened = state.classes().openedTextures();
    std::vector<SharedTexture> added = state.classes().addedTextures();
    for (std::size_t material = 0; material < packed.textures.size(); ++material) {
        const SharedTexture& wanted = packed.textures[material];
        const auto alike = [&](const SharedTexture& own) {
            return own && wanted ? sameTexture(own->texture(), wanted->texture()) : own == wanted;
        };
        std::size_t place = packed.textureNumbers[material];
        if (place >= opened.size() || !alike(opened[place])) {
            place = wanted ? std::ranges::find_if(opened, alike) - opened.begin() : opened.size();
        }
        if (place < opened.size()) {
            asset.entry.textures.push_back(place);
            asset.textures.push_back(opened[place]);
            continue;
        }
        if (!wanted || !isAddable(wanted->texture())) {
            fail("the texture of material {} is missing, or its dimensions are not powers of two", material);
        }
        const auto known = std::ranges::find_if(added, alike);
        asset.entry.textures.push_back(addedTexture);
        asset.textures.push_back(known != added.end() ? *known : added.emplace_back(wanted));
    }
}

/// But for the distances, which are kept apart.
bool isSameClass(const ImportedClass& incoming, const ClassAsset& asset, ByteView blob) {
    Bytes levelled = incoming.blob;
    writeClassDistances(levelled, asset.decoded->distances);
    const auto alike = [](const SharedTexture& first, const SharedTexture& second) {
        return first == second || (first && second && sameTexture(first->texture(), second->texture()));
    };
    return sameBytes(levelled, blob) && std::ranges::equal(incoming.asset.textures, asset.textures, alike);
}

/// For each slot of one class, the slot of another that faces most nearly the same way.
using SlotSources = std::array<std::uint8_t, lightSlotCount>;

SlotSources slotSources(const ClassAsset& from, const ClassAsset& to) {
    SlotSources sources{};
    std::iota(sources.begin(), sources.end(), 0);
    for (int slot = 0; from.normals != to.normals && slot < to.normals.rows(); ++slot) {
        Eigen::Index nearest = 0;
        from.normals.lazyProduct(to.normals.row(slot).transpose()).maxCoeff(&nearest);
        sources[slot] = nearest;
    }
    return sources;
}

AmbientColors carried(const AmbientColors& ambient, const SlotSources& sources) {
    AmbientColors result{};
    std::ranges::transform(sources, result.begin(), [&](std::uint8_t slot) { return ambient[slot]; });
    return result;
}

/// Colours that nobody has edited are carried from the opened class each time, so that a row of imports does
/// not blur them, and reverting is exact.
void carryAmbient(LevelState& state, std::int32_t number, const ClassAsset& from, const ClassAsset& to) {
    const ClassAsset* opened = state.classes().asOpened(number);
    const SlotSources direct = slotSources(from, to);
    const SlotSources before = slotSources(opened != nullptr ? *opened : from, from);
    const SlotSources after = slotSources(opened != nullptr ? *opened : from, to);
    TieTable& ties = state.ties();
    for (std::size_t row = 0; row < ties.rowCount(); ++row) {
        if (!ties.exists(row) || ties[row].classNumber != number) {
            continue;
        }
        TieInstance tie = ties[row];
        const TieInstance* old = ties.asOpened(row);
        const bool unedited =
            old != nullptr && old->classNumber == number && carried(old->ambient, before) == tie.ambient;
        tie.ambient = unedited ? carried(old->ambient, after) : carried(tie.ambient, direct);
        ties.put(row, tie);
    }
}

std::shared_ptr<ImportedClass> decodePacked(const LevelState& state, std::int32_t number,
                                            PackedClass packed) {
    auto imported = std::make_shared<ImportedClass>();
    ClassAsset& asset = imported->asset;
    asset.entry.number = number;
    asset.normals = slotNormalsOf(asset.decoded.emplace(readTieClass({packed.blob, "packed class"})));
    adoptTextures(state, packed, asset);
    const ClassAsset* opened = state.classes().asOpened(number);
    imported->keepsShape =
        opened != nullptr && opened->decoded && haveSameShape(*opened->decoded, *asset.decoded);
    imported->blob = std::move(packed.blob);
    if (packed.number != number) {
        store<std::int32_t>(imported->blob, 0x44, number);
        asset.decoded->number = number;
    }
    return imported;
}

void requireRoomForClass(const LevelState& state, std::int32_t number, const ClassAsset& asset) {
    const OpenedCore& core = state.opened().core;
    if (asset.textures.size() != asset.decoded->materials.size() ||
        asset.textures.size() > maxClassMaterials) {
        fail("the class has {} and {}; it needs one for each, and at most {}",
             counted(asset.decoded->materials.size(), "material"), counted(asset.textures.size(), "texture"),
             maxClassMaterials);
    }
    if (!core.classes.contains(number) && (number < 0 || number >= gameClassNumberEnd)) {
        fail("the game has room only for class numbers from 0 to {}, and not for {}", gameClassNumberEnd - 1,
             number);
    }
    if (const std::size_t count = state.classes().order().size();
        count > std::max(gameMaxTieClasses, core.classes.size())) {
        fail("the level would have {} tie classes, and the game has room for {}", count, gameMaxTieClasses);
    }
    if (const std::size_t count = state.classes().textureCount();
        count > addedTexture && !planTextures(state.classes()).appended.empty()) {
        fail("the level would have {} tie textures, and a class can use only the first {}", count,
             addedTexture);
    }
}

} // namespace

bool takesClasses(const OpenedLevel& level) {
    return level.game == Game::Rac1 && !level.looseClass && level.core.bytes;
}

PackedClass wholeClass(const LevelState& state, std::int32_t number) {
    const ClassAsset& asset = *state.findClass(number);
    const ByteView blob = state.classes().blobOf(asset);
    PackedClass packed{.number = number,
                       .blob = Bytes(blob.begin(), blob.end()),
                       .textureNumbers = asset.entry.textures,
                       .textures = asset.textures};
    writeClassDistances(packed.blob, state.classes().distancesOf(number));
    return packed;
}

void putClass(LevelState& state, std::int32_t number, PackedClass packed) {
    ClassTable& classes = state.classes();
    // Holds the class that is replaced until its colours are carried over.
    const ClassTable before = classes;
    const ClassAsset* old = before.find(number);
    if (old != nullptr && !old->decoded) {
        fail("tie class {} is damaged, and cannot be replaced", number);
    }
    const std::shared_ptr<const ImportedClass> incoming = decodePacked(state, number, std::move(packed));
    const auto isIncoming = [&](const ClassAsset* asset) {
        return asset != nullptr && isSameClass(*incoming, *asset, classes.blobOf(*asset));
    };
    if (isIncoming(classes.asOpened(number))) {
        classes.restore(number);
    } else if (!isIncoming(old)) {
        classes.put(number, incoming);
        requireRoomForClass(state, number, incoming->asset);
    }
    classes.setDistances(number, incoming->asset.decoded->distances);
    const ClassAsset* now = classes.find(number);
    if (old != nullptr && old != now) {
        carryAmbient(state, number, *old, *now);
    }
}

bool haveSameShape(const TieClass& first, const TieClass& second) {
    const auto samePackets = [](const std::vector<TiePacket>& some, const std::vector<TiePacket>& others) {
        return std::ranges::equal(some, others, [](const TiePacket& one, const TiePacket& other) {
            return one.vertices == other.vertices && one.strips == other.strips &&
                   one.corners == other.corners;
        });
    };
    return first.scale == second.scale && std::ranges::equal(first.lods, second.lods, samePackets);
}

void rewriteOutdatedClass(LevelState& state, std::int32_t number) {
    if (!takesClasses(state.opened())) {
        fail("only a class in a RAC1 level can be rewritten");
    }
    PackedClass packed = wholeClass(state, number);
    rewriteDerivedFields(packed.blob, *state.decodedClass(number));
    putClass(state, number, std::move(packed));
}

void removeClass(LevelState& state, std::int32_t number) {
    std::size_t count = 0;
    for (std::size_t row = 0; row < state.ties().rowCount(); ++row) {
        count += state.ties().exists(row) && state.ties()[row].classNumber == number ? 1 : 0;
    }
    if (count > 0) {
        fail("tie class {} still has {}, which must be deleted first", number, counted(count, "tie"));
    }
    if (!takesClasses(state.opened()) || state.decodedClass(number) == nullptr) {
        fail("only a readable class of a RAC1 level can be deleted");
    }
    state.classes().put(number, nullptr);
}

} // namespace trestle::ratchet
