#pragma once

#include "core/io/bytes.h"

namespace trestle::titanfall {

/// A valid map of version 29 or 37: square tiles of rolling ground with upright fins on them, each tile a
/// TriColl header and a world mesh. It has no lumps but those that Trestle reads. A header takes from 1 to
/// 1,000 of the triangles.
Bytes syntheticMap(int version, int headers, int triangles);

} // namespace trestle::titanfall
