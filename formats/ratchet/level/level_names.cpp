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
        return "Deadlocked is read-only. Its layout rests mostly on one peer's reader, Wrench, and Trestle "
               "has read no file of it.";
    }
    if (game == Game::Rac2Or3) {
        return "The sequels' ties rest on one peer's reader, Wrench, and not on measured facts as the first "
               "game's do. No saved level has been tried in the game.";
    }
    return {};
}

} // namespace trestle::ratchet
