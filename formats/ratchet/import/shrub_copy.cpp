#include "formats/ratchet/import/shrub_copy.h"

#include "core/base/text.h"
#include "core/objects/packed_object.h"
#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/codec/shrub_class.h"
#include "formats/ratchet/codec/texture_storage.h"
#include "formats/ratchet/import/class_edits.h"
#include "formats/ratchet/level/level_textures.h"

namespace trestle::ratchet {
namespace {

// u8 game, the entry, u32 size of the blob, the blob; each listed texture; and for each of the billboard's
// five blocks a u32 size and its bytes.
constexpr std::string_view shrubClassTag = "Ratchet whole shrub class";
constexpr std::size_t shrubEntrySize = 0x30;
constexpr std::size_t shrubTexturesField = 0x10;
constexpr std::size_t shrubNumberField = 0x24;

Bytes billboardUpload(const OpenedCore& core, std::int64_t block, bool isPalette) {
    const ByteReader table = readCoreTable(core.index(), CoreTable::GsRam);
    Bytes upload;
    for (std::int64_t entry = 0; entry < table.size() && upload.empty(); entry += gsEntrySize) {
        if (table.read<std::int32_t>(entry + 12, "offset") == block * gsBlockSize &&
            (table.read<std::int32_t>(entry, "format") == 0) == isPalette) {
            const std::int64_t pixels =
                table.read<std::int16_t>(entry + 4, "width") * table.read<std::int16_t>(entry + 6, "height");
            append(upload, table.view(entry, 8, "an entry"));
            append(upload, core.gsRam().view(block * gsBlockSize,
                                             isPalette ? gsPaletteSize : std::max(gsBlockSize, pixels),
                                             "a billboard"));
        }
    }
    return upload;
}

WholeShrubClass openedShrubClass(const LevelState& state, const ClassEntry& opened) {
    const OpenedCore& core = state.opened().core;
    if (!core.bytes) {
        fail("the level's core is damaged");
    }
    const std::vector<ClassEntry> all = readClassEntries(core.index(), CoreTable::ShrubClasses);
    const std::int64_t place = std::ranges::find(all, opened.number, &ClassEntry::number) - all.begin();
    WholeShrubClass whole;
    append(whole.entry, readCoreTable(core.index(), CoreTable::ShrubClasses)
                            .view(place * shrubEntrySize, shrubEntrySize, "entry"));
    const ByteView block = core.blockAt(opened.coreOffset, "shrub class").bytes();
    append(whole.blob, block.first(std::min<std::size_t>(block.size(), maxClassBytes)));
    for (const std::uint8_t number : opened.textures) {
        whole.textures.push_back(textureAt(state, {TextureTable::Shrub, number}));
    }
    for (std::size_t index = 0; const Range& range : billboardRangesOf({whole.entry, "entry"})) {
        whole.billboard.at(index) = billboardUpload(core, range.start / gsBlockSize, index == 0);
        ++index;
    }
    return whole;
}

/// With its present pictures.
WholeShrubClass wholeShrubClass(const LevelState& state, std::int32_t number) {
    const WholeShrubClass* added = state.shrubClasses().added(number);
    WholeShrubClass whole =
        added != nullptr ? *added : openedShrubClass(state, *state.shrubClasses().asOpened(number));
    for (std::size_t place = 0; place < whole.textures.size(); ++place) {
        if (const std::uint8_t opened = whole.entry[shrubTexturesField + place]; opened != addedTexture) {
            whole.textures[place] = textureAt(state, {TextureTable::Shrub, opened});
        }
    }
    return whole;
}

WholeShrubClass unpackShrubClass(const LevelState& state, ByteView packed) {
    PackedReader reader(packed, shrubClassTag, "shrub class");
    if (reader.next<std::uint8_t>("the game") != static_cast<int>(state.opened().game)) {
        fail("a shrub class can be copied only within its own game");
    }
    WholeShrubClass whole;
    append(whole.entry, reader.take(shrubEntrySize, "the entry"));
    append(whole.blob, reader.takeSized("the class"));
    for (std::size_t count = std::min<std::size_t>(reader.next<std::uint8_t>("texture count"), 16); count > 0;
         --count) {
        whole.textures.push_back(unpackTexture(reader.takeSized("a texture"), "shrub"));
    }
    for (Bytes& upload : whole.billboard) {
        append(upload, reader.takeSized("the billboard"));
        const ByteReader stored(upload, "billboard");
        if (!upload.empty() &&
            stored.size() - 8 !=
                (stored.read<std::int32_t>(0, "format") == 0
                     ? gsPaletteSize
                     : std::max<std::int64_t>(gsBlockSize, stored.read<std::int16_t>(4, "width") *
                                                               stored.read<std::int16_t>(6, "height")))) {
            stored.failAt(0, "its size does not match its pixels");
        }
    }
    reader.requireEnd();
    whole.mesh = readShrubClass(
        ByteReader(whole.blob, "shrub class")
            .part(0, std::min<std::int64_t>(std::ssize(whole.blob), maxClassBytes), "shrub class"));
    return whole;
}

/// But for its number, and the padding after it.
bool isSameShrubClass(const WholeShrubClass& first, const WholeShrubClass& second) {
    Bytes blob = first.blob;
    if (blob.size() > shrubNumberField + 2 && second.blob.size() > shrubNumberField + 2) {
        storeBytes(blob, shrubNumberField, ByteView(second.blob).subspan(shrubNumberField, 2));
    }
    return sameButForPadding(blob, second.blob) &&
           std::ranges::equal(first.textures, second.textures, areTexturesAlike);
}

/// Gives each place the level's own texture where that has one like it.
void adoptShrubTextures(const LevelState& state, WholeShrubClass& whole) {
    const std::vector<SharedTexture>& opened = state.opened().textures().at(TextureTable::Shrub);
    std::vector<SharedTexture> added = state.shrubClasses().addedTextures();
    std::fill_n(whole.entry.begin() + shrubTexturesField, 16, addedTexture);
    for (std::size_t place = 0; place < whole.textures.size(); ++place) {
        SharedTexture& wanted = whole.textures[place];
        if (!wanted) {
            fail("its texture {} is damaged", place);
        }
        std::uint16_t number = 0;
        const std::size_t reach = std::min<std::size_t>(opened.size(), addedTexture);
        while (number < reach && !areTexturesAlike(textureAt(state, {TextureTable::Shrub, number}), wanted)) {
            ++number;
        }
        if (number < reach) {
            whole.entry[shrubTexturesField + place] = number;
            wanted = opened[number];
            continue;
        }
        const auto known = std::ranges::find_if(
            added, [&](const SharedTexture& own) { return areTexturesAlike(own, wanted); });
        wanted = known != added.end() ? *known : added.emplace_back(wanted);
        if (opened.size() + added.size() > addedTexture) {
            fail("the level would have {} shrub textures, and a class can use only the first {}",
                 opened.size() + added.size(), addedTexture);
        }
    }
}

} // namespace

Bytes packShrubClass(const LevelState& state, std::int32_t number) {
    const WholeShrubClass whole = wholeShrubClass(state, number);
    Bytes bytes = startPacked(shrubClassTag);
    append<std::uint8_t>(bytes, static_cast<std::uint8_t>(state.opened().game));
    append(bytes, whole.entry);
    appendSized(bytes, whole.blob);
    append<std::uint8_t>(bytes, whole.textures.size());
    for (const SharedTexture& texture : whole.textures) {
        appendSized(bytes, packTexture(texture));
    }
    for (const Bytes& upload : whole.billboard) {
        appendSized(bytes, upload);
    }
    return bytes;
}

InsertedShrubClass insertShrubClass(LevelState& state, ByteView packed, std::optional<std::int32_t> number) {
    if (!takesClasses(state.opened())) {
        fail("only a level with a readable core can take a shrub class");
    }
    ShrubClasses& classes = state.shrubClasses();
    WholeShrubClass whole = unpackShrubClass(state, packed);
    const auto source = loadUnchecked<std::int32_t>(&whole.entry[4]);
    std::vector<std::int32_t> order = classes.order();
    std::ranges::stable_sort(order, {}, [&](std::int32_t own) { return own != source; });
    for (const std::int32_t own : order) {
        if (own == number.value_or(own) && isSameShrubClass(wholeShrubClass(state, own), whole)) {
            return {source, own, false};
        }
    }
    std::int32_t wanted = number.value_or(source);
    while (!number &&
           (wanted < 0 || wanted > INT16_MAX || classes.has(wanted) || classes.asOpened(wanted) != nullptr)) {
        wanted = wanted >= 0 && wanted < INT16_MAX ? wanted + 1 : 0;
    }
    ShrubClasses::Edited edited = classes.edited();
    if (const ClassEntry* opened = classes.asOpened(wanted);
        opened != nullptr && isSameShrubClass(openedShrubClass(state, *opened), whole)) {
        edited.erase(wanted);
    } else {
        if (!billboardRangesOf({whole.entry, "entry"}).empty() &&
            (whole.billboard[0].empty() || whole.billboard[1].empty())) {
            fail("the pictures of its billboard are not among the uploads of its level");
        }
        adoptShrubTextures(state, whole);
        store<std::int32_t>(whole.entry, 4, wanted);
        store<std::int16_t>(whole.blob, shrubNumberField, static_cast<std::int16_t>(wanted));
        edited[wanted] = std::make_shared<const WholeShrubClass>(std::move(whole));
    }
    classes.setEdited(std::move(edited));
    return {source, wanted, true};
}

void removeShrubClass(LevelState& state, std::int32_t number) {
    const std::vector<std::uint32_t> rows = state.shrubs().existingRows();
    if (const auto count =
            std::ranges::count(rows, number, [&](std::uint32_t row) { return runOf(state.shrubs()[row]); });
        count > 0) {
        fail("shrub class {} still has {}, which must be deleted first", number, counted(count, "shrub"));
    }
    if (!takesClasses(state.opened()) || !state.opened().shownGameplay().shrubsTakeEdits) {
        fail("the level's core or its shrubs are damaged, so no class can be deleted");
    }
    ShrubClasses::Edited edited = state.shrubClasses().edited();
    edited[number] = nullptr;
    if (state.shrubClasses().asOpened(number) == nullptr) {
        edited.erase(number);
    }
    state.shrubClasses().setEdited(std::move(edited));
}

} // namespace trestle::ratchet
