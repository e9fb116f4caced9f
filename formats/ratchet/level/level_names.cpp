#include "formats/ratchet/level/level_names.h"

#include <array>

namespace trestle::ratchet {

std::string levelName(int number) {
    static constexpr std::array names{"Veldin", "Novalis",    "Aridia",       "Kerwan",         "Eudora",
                                      "Rilgar", "Nebula G34", "Umbris",       "Batalia",        "Gaspar",
                                      "Orxon",  "Pokitaru",   "Hoven",        "Oltanis Orbit",  "Oltanis",
                                      "Quartu", "Kalebo III", "Veldin Orbit", "Veldin (return)"};
    return static_cast<std::size_t>(number) < names.size() ? names[number] : "Unnamed";
}

} // namespace trestle::ratchet
