#include "formats/ratchet/import/class_edits.h"

#include "core/base/text.h"
#include "formats/ratchet/codec/derived_fields.h"
#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/level/texture_plan.h"

#include <numeric>
#include <utility>

namespace trestle::ratchet {
namespace {

bool isAddable(const Texture& texture) {
    return std::has_single_bit<unsigned>(texture.width) && std::has_single_bit<unsigned>(texture.height);
}

/// Gives each material the level's own texture where that has one like it.
void adoptTextures(const LevelState& state, const PackedClass& packed, ClassAsset& asset) {
    const std::vector<SharedTexture> opened = state.classes().openedTextures();
    const std::vector<SharedTexture> present = presentTieTextures(state);
    std::vector<SharedTexture> added = state.classes().addedTextures();
    for (std::size_t material = 0; material < packed.textures.size(); ++material) {
        const SharedTexture& wanted = packed.textures[material];
        const auto alike = [&](const SharedTexture& own) { return areTexturesAlike(own, wanted); };
        std::size_t place = packed.textureNumbers[material];
        if (place >= opened.size() || !alike(present[place])) {
            place = wanted ? std::ranges::find_if(present, alike) - present.begin() : opened.size();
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
    return sameBytes(levelled, blob) &&
           std::ranges::equal(incoming.asset.textures, asset.textures, areTexturesAlike);
}

/// For each slot of one class, the slot of another that faces most nearly the same way.
using SlotSources = std::vector<std::size_t>;

Eigen::MatrixX3f normalsOfSlots(const ClassAsset& asset) {
    if (!asset.decoded || asset.decoded->sequelSlots.empty()) {
        return asset.normals;
    }
    Eigen::MatrixX3f normals(asset.decoded->sequelSlots.size(), 3);
    for (Eigen::Index slot = 0; slot < normals.rows(); ++slot) {
        normals.row(slot) = asset.decoded->sequelSlots[slot].normal;
    }
    return normals;
}

SlotSources slotSources(const ClassAsset& fromClass, const ClassAsset& toClass) {
    const Eigen::MatrixX3f from = normalsOfSlots(fromClass);
    const Eigen::MatrixX3f to = normalsOfSlots(toClass);
    SlotSources sources(to.rows());
    std::iota(sources.begin(), sources.end(), 0);
    const bool isSame = from.rows() == to.rows() && from == to;
    for (int slot = 0; !isSame && slot < to.rows(); ++slot) {
        Eigen::Index nearest = 0;
        from.lazyProduct(to.row(slot).transpose()).maxCoeff(&nearest);
        sources[slot] = nearest;
    }
    return sources;
}

/// RAC1's colours, and a sequel's.
using TieColors = std::pair<AmbientColors, std::vector<std::uint16_t>>;

TieColors carried(const TieInstance& tie, const SlotSources& sources) {
    TieColors result{tie.ambient, tie.colors};
    if (tie.colors.size() < 2) {
        for (std::size_t slot = 0; slot < std::min(sources.size(), lightSlotCount); ++slot) {
            result.first[slot] = tie.ambient[sources[slot] % lightSlotCount];
        }
        return result;
    }
    result.second.resize(roundUp(2 + sources.size(), 2), 0x8000);
    for (std::size_t slot = 0; slot < sources.size(); ++slot) {
        result.second[2 + slot] =
            2 + sources[slot] < tie.colors.size() ? tie.colors[2 + sources[slot]] : 0x8000;
    }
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
        const bool unedited = old != nullptr && old->classNumber == number &&
                              (&from == opened ? TieColors(old->ambient, old->colors)
                                               : carried(*old, before)) == TieColors(tie.ambient, tie.colors);
        std::tie(tie.ambient, tie.colors) = !unedited       ? carried(tie, direct)
                                            : &to == opened ? TieColors(old->ambient, old->colors)
                                                            : carried(*old, after);
        ties.put(row, tie);
    }
}

void storeClassNumber(Bytes& blob, std::int32_t number, Game game) {
    game == Game::Rac1 ? store<std::int32_t>(blob, 0x44, number)
                       : store<std::int16_t>(blob, 0x44, static_cast<std::int16_t>(number));
}

/// The sequels' loaders have not been read, so theirs is the highest that retail has.
std::int32_t classNumberEndOf(Game game) {
    return game == Game::Rac1 ? gameClassNumberEnd : game == Game::Rac2Or3 ? 0x1FFF : 0x26C9;
}

std::shared_ptr<ImportedClass> decodePacked(const LevelState& state, std::int32_t number,
                                            PackedClass packed) {
    auto imported = std::make_shared<ImportedClass>();
    ClassAsset& asset = imported->asset;
    asset.entry.number = number;
    asset.normals =
        slotNormalsOf(asset.decoded.emplace(readTieClass({packed.blob, "packed class"}, packed.game)));
    adoptTextures(state, packed, asset);
    const ClassAsset* opened = state.classes().asOpened(number);
    imported->keepsShape =
        opened != nullptr && opened->decoded && haveSameShape(*opened->decoded, *asset.decoded);
    imported->blob = std::move(packed.blob);
    imported->faces = std::move(packed.faces);
    if (packed.number != number) {
        storeClassNumber(imported->blob, number, packed.game);
        asset.decoded->number = number;
    }
    return imported;
}

void requireRoomForClass(const LevelState& state, std::int32_t number, const ClassAsset& asset) {
    const OpenedCore& core = state.opened().core;
    const bool isRac1 = core.game == Game::Rac1;
    if (const std::size_t most = isRac1 ? maxClassMaterials : sequelMaxTieMaterials;
        asset.textures.size() != asset.decoded->materials.size() || asset.textures.size() > most) {
        fail("the class has {} and {}; it needs one for each, and at most {}",
             counted(asset.decoded->materials.size(), "material"), counted(asset.textures.size(), "texture"),
             most);
    }
    if (!core.classes.contains(number) && (number < 0 || number >= classNumberEndOf(core.game))) {
        fail("the game has room only for class numbers from 0 to {}, and not for {}",
             classNumberEndOf(core.game) - 1, number);
    }
    const std::size_t most = isRac1 ? gameMaxTieClasses : sequelMaxTieClasses;
    if (const std::size_t count = state.classes().order().size();
        count > std::max(most, core.classes.size())) {
        fail("the level would have {} tie classes, and the game has room for {}", count, most);
    }
    if (const std::size_t count = state.classes().textureCount();
        count > addedTexture && !state.classes().plan().appended.empty()) {
        fail("the level would have {} tie textures, and a class can use only the first {}", count,
             addedTexture);
    }
}

} // namespace

bool takesClasses(const OpenedLevel& level) {
    return !level.looseClass && level.core.bytes;
}

bool isFreeClassNumber(const LevelState& state, std::int32_t number) {
    return number >= 0 && number < classNumberEndOf(state.opened().game) &&
           state.findClass(number) == nullptr && !state.opened().core.classes.contains(number);
}

std::int32_t unusedClassNumber(const LevelState& state) {
    const std::int32_t end = classNumberEndOf(state.opened().game);
    std::int32_t number = end;
    while (isFreeClassNumber(state, number - 1)) {
        --number;
    }
    for (number %= end; number < end && !isFreeClassNumber(state, number);) {
        ++number;
    }
    return number;
}

std::vector<SharedTexture> presentTieTextures(const LevelState& state) {
    std::vector<SharedTexture> textures = state.classes().openedTextures();
    for (const auto& [id, replacement] : state.textures().all()) {
        if (id.table == TextureTable::Tie && id.number < textures.size() && replacement) {
            textures[id.number] = replacement;
        }
    }
    return textures;
}

bool areTexturesAlike(const SharedTexture& first, const SharedTexture& second) {
    return first == second || (first && second && first->texture().palette == second->texture().palette &&
                               sameTexture(first->plain(), second->plain()));
}

bool sameButForPadding(ByteView first, ByteView second) {
    const std::size_t common = std::min(first.size(), second.size());
    const ByteView rest = (first.size() > common ? first : second).subspan(common);
    return sameBytes(first.first(common), second.first(common)) &&
           std::cmp_equal(std::ranges::count(rest, 0), rest.size());
}

std::optional<std::int32_t> findClassLike(const LevelState& state, const PackedClass& packed) {
    std::vector<std::int32_t> numbers = state.classes().order();
    std::ranges::stable_sort(numbers, {}, [&](std::int32_t number) { return number != packed.number; });
    Bytes blob = packed.blob;
    for (const std::int32_t number : numbers) {
        const TieClass* own = state.decodedClass(number);
        if (own == nullptr || blob.size() < tieClassHeaderSize) {
            continue;
        }
        writeClassDistances(blob, own->distances);
        storeClassNumber(blob, own->number, packed.game);
        if (sameButForPadding(blob, state.classes().blobOf(*state.findClass(number))) &&
            std::ranges::equal(wholeClass(state, number).textures, packed.textures, areTexturesAlike)) {
            return number;
        }
    }
    return std::nullopt;
}

PackedClass wholeClass(const LevelState& state, std::int32_t number) {
    const ClassAsset& asset = *state.findClass(number);
    const ByteView blob = state.classes().blobOf(asset);
    PackedClass packed{.number = number,
                       .blob = Bytes(blob.begin(), blob.end()),
                       .textureNumbers = asset.entry.textures,
                       .textures = asset.textures,
                       .game = state.opened().game};
    for (std::size_t material = 0; material < packed.textures.size(); ++material) {
        const std::uint8_t place = packed.textureNumbers[material];
        if (const SharedTexture picture = place != addedTexture
                                              ? state.textures().replacementOf({TextureTable::Tie, place})
                                              : nullptr) {
            packed.textures[material] = picture;
        }
    }
    if (const auto own = state.classes().imported().find(number); own != state.classes().imported().end()) {
        packed.faces = own->second->faces;
    }
    writeClassDistances(packed.blob, state.classes().distancesOf(number));
    return packed;
}

void putClass(LevelState& state, std::int32_t number, PackedClass packed) {
    if (packed.game != state.opened().game) {
        fail("the class is in the form of another game; copy it from its level instead");
    }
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
    if (!takesClasses(state.opened()) || state.opened().game != Game::Rac1) {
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
        fail("only a readable class of a level can be deleted");
    }
    state.classes().put(number, nullptr);
}

} // namespace trestle::ratchet
