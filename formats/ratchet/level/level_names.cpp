#include "formats/ratchet/level/level_names.h"

#include <array>
#include <map>

namespace trestle::ratchet {

namespace {

using Names = std::map<int, const char*>;

std::string nameAmong(const Names& names, int number, std::string_view suffix = {}) {
    return names.contains(number) ? std::string(names.at(number)).append(suffix) : "Unnamed";
}

/// Each twenty levels are the same places again, for another way of playing.
std::string deadlockedLevelName(int number) {
    static const Names names{{0, "Multiplayer Menu"}, {1, "DreadZone Station"}, {2, "Catacrom Graveyard"},
                             {4, "Sarathos Swamp"},   {5, "Dark Cathedral"},    {6, "Temple of Shaar"},
                             {7, "Valix Lighthouse"}, {8, "Mining Facility"},   {10, "Torval Ruins"},
                             {11, "Tempus Station"},  {13, "Maraxus Prison"},   {14, "Ghost Station"},
                             {15, "Control Level"}};
    constexpr std::array suffixes{"", " (split screen)", " (multiplayer)", " (multiplayer, split screen)"};
    if (number < 0 || number >= 80 || (number > 0 && number % 20 == 0)) {
        return "Unnamed";
    }
    const char* suffix = suffixes.at(number / 20);
    return number == 41 || number == 61 ? std::string("Battledome Tower") + suffix
                                        : nameAmong(names, number % 20, suffix);
}

} // namespace

std::string levelName(std::string_view format, Game game, int number) {
    static const Names goingCommando{{0, "Aranos Tutorial"}, {1, "Oozla"},          {2, "Maktar Nebula"},
                                     {3, "Endako"},          {4, "Barlow"},         {5, "Feltzin System"},
                                     {6, "Notak"},           {7, "Siberius"},       {8, "Tabora"},
                                     {9, "Dobbo"},           {10, "Hrugis Cloud"},  {11, "Joba"},
                                     {12, "Todano"},         {13, "Boldan"},        {14, "Aranos Prison"},
                                     {15, "Gorn"},           {16, "Snivelak"},      {17, "Smolg"},
                                     {18, "Damosel"},        {19, "Grelbin"},       {20, "Yeedil"},
                                     {22, "Dobbo Orbit"},    {23, "Damosel Orbit"}, {24, "Ship Shack"},
                                     {25, "Wupash Nebula"},  {26, "Jamming Array"}, {30, "Insomniac Museum"}};
    static const Names upYourArsenal{{1, "Veldin"},
                                     {2, "Florana"},
                                     {3, "Starship Phoenix"},
                                     {4, "Marcadia"},
                                     {5, "Daxx"},
                                     {6, "Starship Phoenix (Under Attack)"},
                                     {7, "Annihilation Nation"},
                                     {8, "Aquatos"},
                                     {9, "Tyhrranosis"},
                                     {10, "Zeldrin Starport"},
                                     {11, "Obani Moons"},
                                     {12, "Rilgar"},
                                     {13, "Holostar Studios Ratchet"},
                                     {14, "Koros"},
                                     {16, "Kerwan"},
                                     {17, "Crash Site"},
                                     {18, "Aridia"},
                                     {19, "Thran Asteroid Belt"},
                                     {20, "Final Boss"},
                                     {21, "Obani Draco"},
                                     {22, "Mylon"},
                                     {23, "Holostar Studios Clank"},
                                     {24, "Insomniac Museum"},
                                     {26, "Kerwan Ranger Missions"},
                                     {27, "Aquatos Base"},
                                     {28, "Aquatos Sewers"},
                                     {29, "Tyhrranosis Ranger Missions"},
                                     {30, "Vid-Comic Unnamed"},
                                     {31, "Vid-Comic 1"},
                                     {32, "Vid-Comic 4"},
                                     {33, "Vid-Comic 2"},
                                     {34, "Vid-Comic 3"},
                                     {35, "Vid-Comic 5"},
                                     {36, "Vid-Comic 1 Special Edition"},
                                     {39, "Multiplayer Menu"},
                                     {40, "Bakisi Isles"},
                                     {41, "Hoven Gorge"},
                                     {42, "Outpost X12"},
                                     {43, "Korgon Outpost"},
                                     {44, "Metropolis"},
                                     {45, "Blackwater City"},
                                     {46, "Command Center"},
                                     {47, "Blackwater Docks"},
                                     {48, "Aquatos Sewers"},
                                     {49, "Marcadia Palace"}};
    if (format.starts_with("rac3-")) {
        return number >= 50 && number <= 55 ? nameAmong(upYourArsenal, number - 10, " (split screen)")
                                            : nameAmong(upYourArsenal, number);
    }
    return format.starts_with("rac2-") && !format.starts_with("rac2-or-3") ? nameAmong(goingCommando, number)
                                                                           : levelName(game, number);
}

std::string levelName(Game game, int number) {
    static constexpr std::array names{"Veldin", "Novalis",    "Aridia",       "Kerwan",         "Eudora",
                                      "Rilgar", "Nebula G34", "Umbris",       "Batalia",        "Gaspar",
                                      "Orxon",  "Pokitaru",   "Hoven",        "Oltanis Orbit",  "Oltanis",
                                      "Quartu", "Kalebo III", "Veldin Orbit", "Veldin (return)"};
    if (game == Game::Rac4) {
        return deadlockedLevelName(number);
    }
    return game == Game::Rac1 && static_cast<std::size_t>(number) < names.size() ? names[number] : "Unnamed";
}

std::string cautionFor(Game game) {
    if (game == Game::Rac4) {
        return "Support for Deadlocked is experimental. It is based mostly on Wrench's "
               "reader, and has been tested on the game's loose classes but not on its levels. No saved "
               "level has been tested in the game.";
    }
    if (game == Game::Rac2Or3) {
        return "Support for this game is experimental. Its tie format is based on Wrench's reader and has "
               "not been checked against retail discs. No saved level has been tested in the game.";
    }
    return {};
}

} // namespace trestle::ratchet
