#pragma once

#include "core/document/document.h"

namespace trestle {

/// What can be said of a game without opening a level.
struct GameDescription {
    std::vector<Kind> kinds;
    std::vector<Layer> layers;
};

std::vector<GameDescription> describeGames();

} // namespace trestle
