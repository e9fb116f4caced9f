#include "formats/ratchet/identify.h"

#include "formats/ratchet/codec/disc_contents.h"
#include "formats/ratchet/codec/iso9660.h"
#include "formats/ratchet/codec/level_file.h"
#include "formats/ratchet/codec/tie_class.h"
#include "formats/ratchet/codec/wad.h"

namespace trestle::ratchet {
namespace {

struct Game {
    const char* name;
    /// North America, Europe, Japan.
    std::array<std::string_view, 3> bootFiles;
};

constexpr std::array games{
    Game{"Ratchet & Clank", {"SCUS_971.99", "SCES_509.16", "SCPS_150.37"}},
    Game{"Ratchet & Clank: Going Commando (RAC2)", {"SCUS_972.68", "SCES_516.07", "SCPS_150.56"}},
    Game{"Ratchet & Clank: Up Your Arsenal (RAC3)", {"SCUS_973.53", "SCES_524.56", "SCPS_150.84"}},
    Game{"Ratchet: Deadlocked (RAC4)", {"SCUS_974.65", "SCES_532.85", "SCPS_150.99"}},
};
constexpr std::array regions{"NTSC-U", "PAL", "NTSC-J"};
constexpr const char* onlyFirstGame = "Trestle opens only the first Ratchet & Clank (RAC1)";

/// Such as "SLUS_200.62".
bool isBootFileName(const std::string& name) {
    return name.size() == 11 && name[4] == '_' && name[8] == '.';
}

[[noreturn]] void refuseDisc(const File& image) {
    const std::vector<std::string> names = readRootFileNames(image);
    const auto boot = std::ranges::find_if(names, isBootFileName);
    if (boot == names.end()) {
        // A cut-off image may have lost its directory, and is better named as that.
        requireWholeVolume(image);
        throw Error("volume descriptor", volumeDescriptorSector * sectorSize,
                    "this is an ISO 9660 disc image, but not one of Ratchet & Clank");
    }
    for (const Game& game : games) {
        const std::size_t region = std::ranges::find(game.bootFiles, *boot) - game.bootFiles.begin();
        if (region < regions.size() && &game == &games.front()) {
            requireWholeVolume(image);
            throw Error(
                "table of contents", contentsSector * sectorSize,
                fmt::format("this disc of {} ({}) has none: it is damaged, or was rebuilt from its files",
                            game.name, *boot));
        }
        if (region < regions.size()) {
            throw Error("boot file", std::nullopt,
                        fmt::format("this is a disc of {}, {} ({}); {}", game.name, regions[region], *boot,
                                    onlyFirstGame));
        }
    }
    throw Error("boot file", std::nullopt,
                fmt::format("this is a PlayStation disc of another game or an unknown release ({}); {}",
                            *boot, onlyFirstGame));
}

/// Each of the series' files opens with the size of its header.
void refuseRelative(std::int32_t headerSize) {
    const auto refuseLevel = [](const std::string& game) {
        throw Error("level header", 0, fmt::format("this is a level of {}; {}", game, onlyFirstGame));
    };
    constexpr std::array audioAndScenes{0x164, 0x22B8, 0x1018, 0x1818, 0x2A0, 0x137C, 0x26F0};
    if (headerSize == 0x60) {
        refuseLevel(fmt::format("{} or {}", games[1].name, games[2].name));
    } else if (headerSize == 0x68) {
        refuseLevel(games[1].name);
    } else if (headerSize == 0xC68) {
        refuseLevel(games[3].name);
    } else if (std::ranges::count(audioAndScenes, headerSize) != 0) {
        throw Error(
            "header", 0,
            "this is a Ratchet & Clank audio or scene file; open the level's own .wad, or the disc image");
    }
}

} // namespace

FileType identify(const File& file) {
    if (isIso9660(file)) {
        if (!hasRac1Contents(file)) {
            refuseDisc(file);
        }
        return FileType::Disc;
    }
    const Bytes start = file.read(0, std::min<std::uint64_t>(file.size(), tieClassHeaderSize), "header");
    if (opensWithWad(start)) {
        throw Error("header", 0,
                    "this is a bare compressed WAD stream, not a level; open the level file or disc image "
                    "that it came from");
    }
    const std::int32_t headerSize = start.size() >= 4 ? loadUnchecked<std::int32_t>(start.data()) : 0;
    refuseRelative(headerSize);
    if (headerSize == levelFileHeaderSize) {
        return FileType::Level;
    }
    return looksLikeTieClass(start) ? FileType::TieClass : FileType::Foreign;
}

} // namespace trestle::ratchet
