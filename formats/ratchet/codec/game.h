#pragma once

#include "core/base/error.h"

namespace trestle::ratchet {

/// Whose layouts a level has. A level of Going Commando cannot be told from one of Up Your Arsenal.
enum class Game { Rac1, Rac2Or3, Rac4 };

/// For the number that stands for a game in the clipboard.
inline Game gameNumbered(int number) {
    if (number < 0 || number > static_cast<int>(Game::Rac4)) {
        fail("there is no game {}", number);
    }
    return static_cast<Game>(number);
}

} // namespace trestle::ratchet
