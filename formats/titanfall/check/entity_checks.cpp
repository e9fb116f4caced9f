#include "formats/titanfall/check/entity_checks.h"

#include "core/base/text.h"
#include "formats/titanfall/map/spawns.h"

namespace trestle::titanfall {

std::vector<Problem> checkEntities(const MapState& state, const Collision& collision) {
    const EntityTable& entities = state.entities;
    std::vector<Problem> problems;
    const auto warn = [&](std::uint32_t key, const char* rule, std::string message) {
        problems.push_back(
            {Problem::Severity::Warning, handleOf(kind::entity, key), rule, std::move(message)});
    };
    for (const EntityTable::Link& link : entities.links()) {
        if (const auto& pair = entities[link.from].entity.pairs[link.pair]; !link.to) {
            warn(link.from, "entity-link",
                 fmt::format("its {} is {}, and no entity has that link_guid", printable(pair.first),
                             printable(pair.second)));
        }
    }
    const auto models = static_cast<std::int64_t>(collision.lumps.count(lump::models));
    for (const std::uint32_t key : entities.existingRows()) {
        const Entity& entity = entities[key].entity;
        if (const std::int64_t model = brushModelOf(entity).value_or(0);
            model < 0 || (model > 0 && model >= models)) {
            warn(key, "entity-model",
                 fmt::format("its brush model is {}, and the map has {}", printable(entity.value("model")),
                             models <= 1 ? "none but the world" : fmt::format("only *1 to *{}", models - 1)));
        }
    }
    return problems;
}

} // namespace trestle::titanfall
