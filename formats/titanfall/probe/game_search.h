#pragma once

#include "formats/titanfall/probe/exact_search.h"

namespace trestle::titanfall {

/// A ray's way to a triangle as the game finds it: through the cells of the grid, and then down the nodes.
struct GameSearch {
    struct Step {
        enum class Through { WorldCell, ModelCell, Header, Node, Brush };

        Through through = Through::WorldCell;
        /// A cell's place in the grid, a model, or a header's or a brush's number.
        std::uint32_t number = 0;
        std::uint32_t node = 0;
    };

    std::vector<Step> steps;
    std::optional<RayHit> hit;
    /// Only from searchAllShapesAsTheGame().
    std::optional<BrushHit> brushHit = {};
};

GameSearch searchAsTheGame(const MapState& state, const Collision& collision, const Ray& ray);
/// With the models where the opened map has them.
GameSearch searchAsTheGame(const OpenedMap& map, const Collision& collision, const Ray& ray);
/// Brushes stop the ray too.
GameSearch searchAllShapesAsTheGame(const MapState& state, const Collision& collision, const Ray& ray);

} // namespace trestle::titanfall
