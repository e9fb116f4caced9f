#pragma once

#include "core/io/file.h"
#include "core/scene/model.h"

namespace trestle::titanfall {

struct VtfTexture {
    Image image;
    bool clampU = false;
    bool clampV = false;
};

/// The first frame, at the largest mip whose sides are at most `largestSide`; scaled down if there is none.
/// Throws an Error if the file is damaged, or has a format that is not read.
VtfTexture readVtf(const File& file, int largestSide);

} // namespace trestle::titanfall
