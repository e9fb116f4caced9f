#include "formats/totem/check/fixes.h"
#include "formats/totem/check/problems.h"

namespace trestle::totem {

bool mend(LevelState& state, std::string_view rule, Handle object) {
    if (rule == staleBoundsRule && object.kind == surfaceKind) {
        refitSurfaceBounds(state, object);
    } else if (rule == staleBoundsRule && object.kind == nodeKind) {
        refitNodeBounds(state, object);
    } else if (rule == staleMatrixRule && object.kind == nodeKind) {
        rebuildMatrices(state, object);
    } else {
        return false;
    }
    return true;
}

} // namespace trestle::totem
