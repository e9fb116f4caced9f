#pragma once

#include "core/io/bytes.h"
#include "core/scene/model.h"

// The pixel formats of a VTF, by their numbers.
namespace trestle::titanfall {

/// Of one picture; unset for a format that is not read.
std::optional<std::int64_t> vtfPictureSize(int format, int width, int height);
/// `stored` has that size.
Image decodeVtfPicture(int format, int width, int height, ByteView stored);

} // namespace trestle::titanfall
