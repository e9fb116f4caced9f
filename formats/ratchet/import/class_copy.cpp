#include "formats/ratchet/import/class_copy.h"

#include "formats/ratchet/import/class_conversion.h"
#include "formats/ratchet/import/class_edits.h"

namespace trestle::ratchet {

PackedClass classToCopy(const LevelState& state, std::int32_t number, std::optional<std::size_t> donor) {
    PackedClass packed = wholeClass(state, number);
    for (std::size_t row = 0; !donor && row < state.ties().rowCount(); ++row) {
        if (state.ties().exists(row) && state.ties()[row].classNumber == number) {
            donor = row;
        }
    }
    if (donor && state.collision().opened() != nullptr) {
        std::vector<CollisionFace>& faces = packed.faces.emplace();
        for (const FaceRef ref : state.collision().followersOf(*donor)) {
            const FaceState face = state.collision().stateOf(ref);
            faces.emplace_back(face.local).type = face.world.type;
        }
    }
    return packed;
}

std::optional<std::int32_t> insertCopiedClass(LevelState& state, Pasting& pasting,
                                              const PackedClass& copied) {
    if (!takesClasses(state.opened())) {
        fail("only a level with a readable core can take a tie class");
    }
    // Converting could change even a class of this very level.
    if (const std::optional<std::int32_t> own =
            copied.game == state.opened().game ? findClassLike(state, copied) : std::nullopt) {
        pasting.tieClasses[copied.number] = {*own};
        return std::nullopt;
    }
    ConvertedClass converted = convertedForLevel(state, copied);
    const std::optional<std::int32_t> own = findClassLike(state, converted.packed);
    const std::int32_t number = own                                       ? *own
                                : isFreeClassNumber(state, copied.number) ? copied.number
                                                                          : unusedClassNumber(state);
    pasting.tieClasses[copied.number] = {number, std::move(converted.mergedSlots)};
    if (own) {
        return std::nullopt;
    }
    putClass(state, number, std::move(converted.packed));
    return number;
}

} // namespace trestle::ratchet
