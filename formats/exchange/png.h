#pragma once

#include "core/io/bytes.h"
#include "core/scene/model.h"

namespace trestle::exchange {

Bytes encodePng(const Image& image);

} // namespace trestle::exchange
