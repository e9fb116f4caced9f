#include "formats/games.h"

#include "formats/ratchet/document/level_document.h"
#include "formats/ratchet/scenery/level_scene.h"
#include "formats/titanfall/document/map_document.h"
#include "formats/titanfall/document/scene_nodes.h"
#include "formats/totem/document/archive_document.h"
#include "formats/totem/view/level_scene.h"

namespace trestle {

std::vector<GameDescription> describeGames() {
    return {{ratchet::levelKinds(), ratchet::levelLayers()},
            {titanfall::mapKinds(), titanfall::mapLayers()},
            {totem::archiveKinds(), totem::levelLayers()}};
}

} // namespace trestle
