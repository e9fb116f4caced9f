#include "formats/ratchet/document/object_kinds.h"

#include "core/base/text.h"
#include "core/objects/packed_object.h"
#include "formats/ratchet/check/level_problems.h"
#include "formats/ratchet/document/light_set_kind.h"
#include "formats/ratchet/document/placement_properties.h"

namespace trestle::ratchet {

const KindList& levelKindList() {
    // They are at the places that handles.h gives.
    static const KindList list({
        kinds::ties(),        kinds::tieClasses(),      kinds::shrubs(),         kinds::shrubClasses(),
        kinds::mobys(),       kinds::collisionBlocks(), kinds::collisionFaces(), kinds::lightSets(),
        kinds::mobyClasses(), kinds::textures(),        kinds::pathPoints(),     kinds::settings(),
        kinds::cameras(),     kinds::sounds(),          kinds::cuboids(),        kinds::spheres(),
        kinds::cylinders(),   kinds::paths(),           kinds::pointLights(),
    });
    return list;
}

ObjectKind withPlacementMatrix(const MatrixAccess& matrices, ObjectKind kind) {
    kind.frame = [matrices](const LevelState& state, Handle object) {
        return matrices.get(state, object.key).usableTransform();
    };
    kind.transform =
        forEachObject([matrices](LevelState& state, Handle object, const Eigen::Affine3d& change) {
            matrices.set(state, object.key, matrices.get(state, object.key).transformedBy(change));
        });
    kind.fixes.push_back({badMatrixRule, [matrices](LevelState& state, Handle object) {
                              matrices.set(state, object.key, matrices.get(state, object.key).mended());
                          }});
    return kind;
}

Keys withOwnersOfChangedPvars(Keys keys, const LevelState& state, const LevelState& before, std::size_t count,
                              const std::function<std::int32_t(std::size_t)>& pvarOf) {
    const std::vector<std::size_t> pvars = state.lists().pvars.differences(before.lists().pvars);
    for (std::size_t row = 0; !pvars.empty() && row < count; ++row) {
        if (pvarOf(row) >= 0 && std::ranges::binary_search(pvars, static_cast<std::size_t>(pvarOf(row)))) {
            keys.push_back(row);
        }
    }
    std::ranges::sort(keys);
    keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
    return keys;
}

} // namespace trestle::ratchet
