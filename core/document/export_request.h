#pragma once

#include "core/base/error.h"
#include "core/scene/handle.h"

#include <vector>

namespace trestle {

/// What to write to a model file. With no objects and no layer, it is the whole level.
struct ExportRequest {
    Path target;
    /// A class is written in its own space, all else in the world's.
    std::vector<Handle> objects;
    std::string layer;
    int lod = 0;
    float morph = 0;
    /// Keep the level's up axis, in place of Y.
    bool nativeAxes = false;
    /// Along a side of a curved patch.
    int steps = 8;
};

struct ExportResult {
    std::size_t triangles = 0;
    /// The model first.
    std::vector<Path> files;
};

} // namespace trestle
