#pragma once

#include "formats/ratchet/import/welded_model.h"

namespace trestle::ratchet {

/// The next LOD, over some of the same points: `share` of the faces, or as few as stay within `error`, a
/// fraction of the model's size. It is never empty; a LOD that cannot lose a face comes back as it is.
WeldedLod simplifyLod(const WeldedPoints& points, const WeldedLod& fine, float error, float share = 0.5F);

} // namespace trestle::ratchet
