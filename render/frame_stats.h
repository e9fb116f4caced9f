#pragma once

#include <cstddef>

namespace trestle::render {

struct FrameStats {
    /// Of the last frame.
    std::size_t triangles = 0;
    std::size_t drawCalls = 0;
    /// Since the viewport was made.
    std::size_t frames = 0;
    /// Vertices and indices of models, without placements or overlays.
    std::size_t geometryBytesUploaded = 0;
};

} // namespace trestle::render
