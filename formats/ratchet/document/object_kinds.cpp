#include "formats/ratchet/document/object_kinds.h"

#include "core/base/text.h"
#include "core/objects/packed_object.h"
#include "formats/ratchet/check/level_problems.h"
#include "formats/ratchet/document/light_set_kind.h"
#include "formats/ratchet/document/placement_properties.h"

namespace trestle::ratchet {

const KindList& levelKindList() {
    // The first seven are at the places that handles.h gives.
    static const KindList list({
        kinds::ties(),
        kinds::tieClasses(),
        kinds::shrubs(),
        kinds::shrubClasses(),
        kinds::mobys(),
        kinds::collisionBlocks(),
        kinds::collisionFaces(),
        kinds::lightSets(),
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

ObjectKind listKind(Kind description, GameplayList list, const std::vector<RecordField>& fields) {
    const RecordAccess records{
        [list](const LevelState& state, Handle object) { return state.lists().record(list, object.key); },
        [list](LevelState& state, Handle object, ByteView record) {
            state.setRecord(list, object.key, record);
        }};
    description.properties = propertiesOfFields(fields, records);
    description.identity = "id";
    KeyScheme keys = countedKeys([list](const LevelState& state) { return state.lists().count(list); });
    keys.changed = [list](const LevelState& state, const LevelState& before) {
        return state.lists().differences(list, before.lists());
    };
    const std::string tag = "Ratchet " + description.name;
    const auto pack = [=](AnyLevel level, Handle object) {
        Bytes packed = startPacked(tag);
        append(packed, records.read(level, object));
        return packed;
    };
    const auto insert = [list, tag, name = description.name](LevelState& state, ByteView packed,
                                                             Handle replaces) {
        const ByteReader body = bodyOfPacked(packed, tag, tag);
        if (!replaces || replaces.key >= state.lists().count(list) || body.size() != list.recordSize) {
            fail("{} cannot be added, only replaced by a record of the same size", withArticle(name));
        }
        state.setRecord(list, replaces.key, body.bytes());
        return replaces;
    };
    return {.description = std::move(description), .keys = keys, .pack = pack, .insert = insert};
}

} // namespace trestle::ratchet
