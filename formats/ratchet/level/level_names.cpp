#include "formats/ratchet/level/level_names.h"

#include <array>

namespace trestle::ratchet {

std::string levelName(Game game, int number) {
    static constexpr std::array names{"Veldin", "Novalis",    "Aridia",       "Kerwan",         "Eudora",
                                      "Rilgar", "Nebula G34", "Umbris",       "Batalia",        "Gaspar",
                                      "Orxon",  "Pokitaru",   "Hoven",        "Oltanis Orbit",  "Oltanis",
                                      "Quartu", "Kalebo III", "Veldin Orbit", "Veldin (return)"};
    return game == Game::Rac1 && static_cast<std::size_t>(number) < names.size() ? names[number] : "Unnamed";
}

std::string cautionFor(Game game) {
    if (game == Game::Rac4) {
        return "Deadlocked is read-only, and support for it is experimental. It is based mostly on Wrench's "
               "reader, and has been tested on the game's loose tie classes but not on its levels.";
    }
    if (game == Game::Rac2Or3) {
        return "Support for this game is experimental. Its tie format is based on Wrench's reader and has "
               "not been checked against retail discs. No saved level has been tested in the game.";
    }
    return {};
}

} // namespace trestle::ratchet
