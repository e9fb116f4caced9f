#include "core/base/text.h"
#include "formats/ratchet/check/level_problems.h"
#include "formats/ratchet/collision/collision_fit.h"
#include "formats/ratchet/collision/level_collision.h"
#include "formats/ratchet/document/class_kind.h"
#include "formats/ratchet/document/object_set.h"
#include "formats/ratchet/document/packed_objects.h"
#include "formats/ratchet/import/class_edits.h"
#include "formats/ratchet/level/handles.h"
#include "formats/ratchet/level/level_scene.h"
#include "formats/ratchet/level/tie_edits.h"

namespace trestle::ratchet {
namespace {

std::vector<Handle> classHandlesOf(const std::vector<std::int32_t>& numbers) {
    std::vector<Handle> handles(numbers.size());
    std::ranges::transform(numbers, handles.begin(), classHandle);
    return handles;
}

Handle insertWholeClass(LevelState& state, PackedClass packed, Handle replaces) {
    if (!takesClasses(state.opened())) {
        fail("only a RAC1 level with a readable core can take a tie class");
    }
    const std::int32_t number = replaces ? classNumberOf(replaces) : packed.number;
    if (!replaces && state.findClass(number) != nullptr) {
        fail("this level has a tie class {} already", number);
    }
    const bool newCollision = packed.newCollision;
    const ClassTable before = state.classes();
    putClass(state, number, std::move(packed));
    if (newCollision) {
        renewCollisionOfClass(state, number);
    } else if (const TieClass* old = before.decoded(number);
               old != nullptr && !haveSameShape(*old, *state.decodedClass(number))) {
        keepCollisionOfClass(state, number);
    }
    return classHandle(number);
}

/// Whether its ties have taken their collision from its present model since the level was opened.
bool hasNewCollision(const LevelState& state, std::int32_t number) {
    const CollisionState& collision = state.collision();
    return collision.isTouched() && collision.sharedEdits().renewedClasses.contains(number) &&
           !collision.sharedEdits().keptClasses.contains(number);
}

class TieClassObjects final : public ObjectSet {
public:
    Kind describe() const override {
        Kind kind = describeTieClasses();
        kind.identity = "id";
        kind.deletable = true;
        return kind;
    }

    std::vector<Handle> objects(const LevelState& state) const override {
        return classHandlesOf(state.classes().order());
    }

    bool hasObject(const LevelState& state, Handle object) const override {
        return state.findClass(classNumberOf(object)) != nullptr;
    }

    std::string keyText(const LevelState& /*state*/, Handle object) const override {
        return std::to_string(classNumberOf(object));
    }

    Handle findByKey(const LevelState& state, std::int32_t key) const override {
        return state.findClass(key) != nullptr ? classHandle(key) : Handle();
    }

    std::string caption(const LevelState& state, Handle object) const override {
        const TieClass* decoded = state.decodedClass(classNumberOf(object));
        return decoded != nullptr ? counted(triangleCountOf(decoded->lods[0]), "triangle") : "damaged";
    }

    std::optional<Node> classNode(const LevelState& state, Handle object) const override {
        return neutralClassNode(state, classNumberOf(object));
    }

    std::vector<Handle> changedSince(const LevelState& state, const LevelState& before) const override {
        std::vector<std::int32_t> numbers = state.classes().differences(before.classes());
        for (const std::int32_t number : state.classes().order()) {
            if (hasNewCollision(state, number) != hasNewCollision(before, number) &&
                std::ranges::count(numbers, number) == 0) {
                numbers.push_back(number);
            }
        }
        return classHandlesOf(numbers);
    }

    Bytes pack(const LevelState& state, Handle object) const override {
        const std::int32_t number = classNumberOf(object);
        if (state.decodedClass(number) == nullptr) {
            fail("tie class {} is damaged, and cannot be copied", number);
        }
        if (takesClasses(state.opened())) {
            PackedClass packed = wholeClass(state, number);
            packed.newCollision = hasNewCollision(state, number);
            return packClass(packed);
        }
        return packClassSettings({number, state.classes().distancesOf(number)});
    }

    Handle insert(LevelState& state, ByteView packed, Handle replaces) const override {
        if (isPackedClass(packed)) {
            return insertWholeClass(state, unpackClass(packed), replaces);
        }
        const ClassSettings settings = unpackClassSettings(packed);
        const std::int32_t number = replaces ? classNumberOf(replaces) : settings.number;
        if (state.decodedClass(number) == nullptr) {
            fail("this level has no readable tie class {}", number);
        }
        state.classes().setDistances(number, settings.distances);
        return classHandle(number);
    }

    void remove(LevelState& state, Handle object) const override {
        removeClass(state, classNumberOf(object));
    }

    Handle place(LevelState& state, Handle placedClass, const Vector3& position) const override {
        return tieHandle(placeTie(state, classNumberOf(placedClass), position));
    }

    bool fix(LevelState& state, std::string_view rule, Handle object) const override {
        const std::int32_t number = classNumberOf(object);
        if (state.decodedClass(number) == nullptr) {
            return false;
        }
        if (rule == outdatedClassRule) {
            rewriteOutdatedClass(state, number);
        } else if (rule == collisionMisfitRule) {
            renewCollisionOfClass(state, number);
        } else {
            return false;
        }
        return true;
    }
};

} // namespace

const ObjectSet& tieClassObjects() {
    static const TieClassObjects set;
    return set;
}

} // namespace trestle::ratchet
