#include "formats/ratchet/document/copying.h"

#include "core/objects/packed_object.h"
#include "formats/ratchet/import/class_copy.h"
#include "formats/ratchet/import/shrub_copy.h"
#include "formats/ratchet/scenery/scenery_nodes.h"
#include "formats/ratchet/tables/handles.h"

#include <set>

namespace trestle::ratchet {
namespace {

constexpr std::string_view neededClassTag = "Ratchet needed class";

} // namespace

std::vector<Edit> neededClassEdits(const LevelState& state, std::span<const Handle> objects) {
    std::vector<Edit> edits;
    std::set<Handle> seen;
    for (const Handle object : objects) {
        const Handle needed = object.kind == tieKind     ? classHandle(state.ties()[object.key].classNumber)
                              : object.kind == shrubKind ? shrubClassHandle(runOf(state.shrubs()[object.key]))
                                                         : object;
        const std::int32_t number = classNumberOf(needed);
        if ((needed.kind != tieClassKind && needed.kind != shrubClassKind) || !seen.insert(needed).second) {
            continue;
        }
        // The placements of a damaged class can still be copied within their level.
        if (needed.kind == tieClassKind ? state.decodedClass(number) == nullptr
                                        : !shrubAssetOf(state, number).model) {
            if (needed == object) {
                fail("class {} is damaged, and cannot be copied", number);
            }
            continue;
        }
        Bytes packed = startPacked(neededClassTag);
        append(packed, needed.kind == shrubClassKind
                           ? packShrubClass(state, number)
                           : packClass(classToCopy(state, number,
                                                   needed != object ? std::optional<std::size_t>(object.key)
                                                                    : std::nullopt)));
        edits.emplace_back(Insert{needed.kind, std::move(packed)});
    }
    return edits;
}

std::optional<ByteView> neededClassIn(ByteView packed) {
    return hasPackedTag(packed, neededClassTag)
               ? std::optional(bodyOfPacked(packed, neededClassTag, "class").bytes())
               : std::nullopt;
}

} // namespace trestle::ratchet
