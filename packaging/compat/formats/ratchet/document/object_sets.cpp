#include "formats/ratchet/collision/collision_objects.h"
#include "formats/ratchet/document/class_kind.h"
#include "formats/ratchet/document/object_kinds.h"

namespace trestle::ratchet {
namespace {

/// An ObjectKind, asked through a document that is made for each call.
class KindAsObjectSet final : public ObjectSet {
public:
    explicit KindAsObjectSet(std::uint32_t index) : index_(index), kind_(levelKindList().kinds[index]) {}

    Kind describe() const override { return levelKindList().descriptions[index_]; }
    std::vector<Handle> objects(const LevelState& state) const override { return of(state).objects(index_); }
    bool hasObject(const LevelState& state, Handle object) const override {
        return of(state).contains({keyKind(), object.key});
    }
    std::string keyText(const LevelState& state, Handle object) const override {
        return of(state).keyText({keyKind(), object.key});
    }
    Handle findByKey(const LevelState& state, std::int32_t key) const override {
        return of(state).findByKey(keyKind(), std::to_string(key));
    }
    std::string caption(const LevelState& state, Handle object) const override {
        return of(state).caption(object);
    }
    Handle parent(const LevelState& state, Handle object) const override { return of(state).parent(object); }
    std::optional<Affine> frame(const LevelState& state, Handle object) const override {
        return of(state).frame(object);
    }
    std::optional<Node> classNode(const LevelState& state, Handle object) const override {
        return of(state).classNode(object);
    }
    Bytes pack(const LevelState& state, Handle object) const override { return of(state).pack(object); }

    std::vector<Handle> changedSince(const LevelState& state, const LevelState& before) const override {
        const bool regrouped = index_ == tieKind ? state.ties().isRegrouped() != before.ties().isRegrouped()
                                                 : index_ == shrubKind && state.shrubs().isRegrouped() !=
                                                                              before.shrubs().isRegrouped();
        std::vector<Handle> changed = of(state).changedSince(of(before));
        std::erase_if(changed, [&](Handle object) { return object ? object.kind != index_ : !regrouped; });
        return changed;
    }

    Handle insert(LevelState& state, ByteView packed, Handle replaces) const override {
        return kind_.insert ? change(state, kind_.insert, packed, replaces)
                            : ObjectSet::insert(state, packed, replaces);
    }
    void transform(LevelState& state, Handle object, const Eigen::Affine3d& affine) const override {
        change(state, kind_.transform, std::span(&object, 1), affine);
    }
    Handle duplicate(LevelState& state, Handle object) const override {
        return change(state, kind_.duplicate, object);
    }
    void remove(LevelState& state, Handle object) const override {
        change(state, kind_.remove, std::span(&object, 1));
    }
    Handle place(LevelState& state, Handle placedClass, const Vector3& position) const override {
        return change(state, kind_.place, placedClass, position);
    }

    bool fix(LevelState& state, std::string_view rule, Handle object) const override {
        const auto found = std::ranges::find(kind_.fixes, rule, &RuleFix<LevelToChange>::rule);
        if (found != kind_.fixes.end()) {
            change(state, found->apply, object);
        }
        return found != kind_.fixes.end();
    }

private:
    static LevelDocument of(const LevelState& state) { return {state, nullptr}; }

    template <typename Result, typename... Parameters, typename... Arguments>
    static Result change(LevelState& state, const std::function<Result(Parameters...)>& function,
                         const Arguments&... arguments) {
        struct Loan {
            LevelState& lender;
            LevelDocument level;
            ~Loan() { lender = std::move(level.state()); }
        } loan{state, of(state)};
        return function(loan.level, arguments...);
    }

    /// A part has its owner's key.
    std::uint32_t keyKind() const { return kind_.description.ownerKind.value_or(index_); }

    std::uint32_t index_;
    const ObjectKind& kind_;
};

template <std::uint32_t kind>
const ObjectSet& objectSetOf() {
    static const KindAsObjectSet set(kind);
    return set;
}

} // namespace

const ObjectSet& tieObjects() {
    return objectSetOf<tieKind>();
}

const ObjectSet& tieClassObjects() {
    return objectSetOf<tieClassKind>();
}

const ObjectSet& shrubObjects() {
    return objectSetOf<shrubKind>();
}

const ObjectSet& shrubClassObjects() {
    return objectSetOf<shrubClassKind>();
}

const ObjectSet& mobyObjects() {
    return objectSetOf<mobyKind>();
}

const ObjectSet& collisionObjects() {
    return objectSetOf<collisionKind>();
}

const ObjectSet& collisionFaceObjects() {
    return objectSetOf<collisionFaceKind>();
}

Kind describeTieClasses() {
    const Kind& kind = levelKindList().descriptions[tieClassKind];
    return {kind.name, kind.title, kind.properties};
}

Property collisionFacesProperty() {
    return levelKindList().descriptions[tieKind].property("collision_faces");
}

} // namespace trestle::ratchet
