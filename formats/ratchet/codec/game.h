#pragma once

namespace trestle::ratchet {

/// Whose layouts a level has. A level of Going Commando cannot be told from one of Up Your Arsenal.
enum class Game { Rac1, Rac2Or3, Rac4 };

} // namespace trestle::ratchet
