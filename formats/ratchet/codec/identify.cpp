#include "formats/ratchet/codec/identify.h"

#include "core/sources/iso9660.h"
#include "formats/ratchet/codec/level_file.h"
#include "formats/ratchet/codec/moby_class.h"
#include "formats/ratchet/codec/sequel_contents.h"
#include "formats/ratchet/codec/tie_class.h"
#include "formats/ratchet/codec/wad.h"
#include "formats/supported_files.h"

namespace trestle::ratchet {
namespace {

struct KnownGame {
    const char* code;
    const char* title;
    /// North America, Europe, Japan.
    std::array<std::string_view, 3> bootFiles;
};

constexpr std::array knownGames{
    KnownGame{"rac1", "Ratchet & Clank", {"SCUS_971.99", "SCES_509.16", "SCPS_150.37"}},
    KnownGame{"rac2", "Ratchet & Clank: Going Commando", {"SCUS_972.68", "SCES_516.07", "SCPS_150.56"}},
    KnownGame{"rac3", "Ratchet & Clank: Up Your Arsenal", {"SCUS_973.53", "SCES_524.56", "SCPS_150.84"}},
    KnownGame{"rac4", "Ratchet: Deadlocked", {"SCUS_974.65", "SCES_532.85", "SCPS_150.99"}},
};

/// Such as "SLUS_200.62"; empty if there is none.
std::string bootFileOf(const File& image) {
    for (const iso9660::Record& record : iso9660::readRootRecords(image)) {
        if (record.name.size() == 11 && record.name[4] == '_' && record.name[8] == '.') {
            return record.name;
        }
    }
    return {};
}

std::optional<Release> releaseByBootFile(std::string_view name) {
    constexpr std::array regions{"NTSC-U", "PAL", "NTSC-J"};
    for (const KnownGame& game : knownGames) {
        if (const std::size_t region = std::ranges::find(game.bootFiles, name) - game.bootFiles.begin();
            region < regions.size()) {
            return Release{game.code, game.title, regions[region]};
        }
    }
    return std::nullopt;
}

[[noreturn]] void refuseDisc(const File& image) {
    const std::string boot = bootFileOf(image);
    const std::optional<Release> release = releaseByBootFile(boot);
    if (!boot.empty() && !release) {
        throw Error("boot file", std::nullopt,
                    fmt::format("this is a PlayStation disc of another game or an unknown release ({}). {}",
                                boot, supportedFiles));
    }
    // A cut-off image may have lost its directory or its table, and is better named as that.
    iso9660::requireWholeVolume(image);
    if (release) {
        throw Error(
            "table of contents", std::nullopt,
            fmt::format("this disc of {}, {} ({}) has none: it is damaged, or was rebuilt from its files",
                        release->title, release->region, boot));
    }
    throw Error(
        "volume descriptor", iso9660::descriptorSector * sectorSize,
        fmt::format("this is an ISO 9660 disc image, but not one of Ratchet & Clank. {}", supportedFiles));
}

} // namespace

Release releaseOf(Game game) {
    if (game == Game::Rac2Or3) {
        return {"rac2-or-3", "Ratchet & Clank: Going Commando or Up Your Arsenal"};
    }
    const KnownGame& known = game == Game::Rac1 ? knownGames.front() : knownGames.back();
    return {known.code, known.title};
}

Release releaseOfDisc(const File& disc, Game game) {
    const Release byLayout = releaseOf(game);
    const Release byName = releaseByBootFile(bootFileOf(disc)).value_or(byLayout);
    const bool agree =
        game == Game::Rac2Or3 ? byName.code == "rac2" || byName.code == "rac3" : byName.code == byLayout.code;
    return agree ? byName : byLayout;
}

FileType identify(const File& file) {
    if (iso9660::isImage(file)) {
        if (!hasRac1Contents(file) && !findSequelContents(file)) {
            refuseDisc(file);
        }
        return FileType::Disc;
    }
    const Bytes start = file.read(0, std::min<std::uint64_t>(file.size(), tieClassHeaderSize), "header");
    if (opensWithWad(start)) {
        throw Error("header", 0,
                    "this is a raw compressed WAD stream, not a level; open the level file or disc image "
                    "that it came from");
    }
    // Its first word is an offset, which can equal the size of one of the headers below.
    if (looksLikeMobyClass(start, file.size()) && !gameOfTieClass(start)) {
        return FileType::MobyClass;
    }
    const std::int32_t headerSize = start.size() >= 4 ? loadUnchecked<std::int32_t>(start.data()) : 0;
    if (isAudioOrSceneHeader(headerSize)) {
        throw Error(
            "header", 0,
            "this is a Ratchet & Clank audio or scene file; open the level's own .wad, or the disc image");
    }
    if (gameOfLevelHeader(headerSize)) {
        return FileType::Level;
    }
    return gameOfTieClass(start) ? FileType::TieClass : FileType::Foreign;
}

} // namespace trestle::ratchet
