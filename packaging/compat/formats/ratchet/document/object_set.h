#pragma once

#include "core/document/document.h"
#include "formats/ratchet/level/level_state.h"

namespace trestle::ratchet {

/// The objects of one kind. Each function is what a LevelDocument does for them in its own of that name.
class ObjectSet {
public:
    virtual ~ObjectSet() = default;

    virtual Kind describe() const = 0;
    virtual std::vector<Handle> objects(const LevelState& state) const = 0;
    virtual bool hasObject(const LevelState& state, Handle object) const = 0;
    virtual std::string keyText(const LevelState& state, Handle object) const = 0;
    virtual Handle findByKey(const LevelState& state, std::int32_t key) const = 0;
    virtual std::string caption(const LevelState& state, Handle object) const = 0;
    virtual Handle parent(const LevelState& /*state*/, Handle /*object*/) const { return {}; }
    virtual std::optional<Affine> frame(const LevelState& /*state*/, Handle /*object*/) const { return {}; }
    virtual std::optional<Node> classNode(const LevelState& /*state*/, Handle /*object*/) const { return {}; }
    virtual std::vector<Handle> changedSince(const LevelState& /*state*/,
                                             const LevelState& /*before*/) const {
        return {};
    }

    virtual Bytes pack(const LevelState& state, Handle object) const;
    virtual Handle insert(LevelState& state, ByteView packed, Handle replaces) const;

    // Only for a kind that allows them.
    virtual void transform(LevelState& state, Handle object, const Eigen::Affine3d& change) const;
    virtual Handle duplicate(LevelState& state, Handle object) const;
    virtual void remove(LevelState& state, Handle object) const;
    virtual Handle place(LevelState& state, Handle placedClass, const Vector3& position) const;

    /// False if it has no fix for the rule.
    virtual bool fix(LevelState& /*state*/, std::string_view /*rule*/, Handle /*object*/) const {
        return false;
    }
};

const ObjectSet& tieObjects();
const ObjectSet& tieClassObjects();
const ObjectSet& shrubObjects();
const ObjectSet& shrubClassObjects();
const ObjectSet& mobyObjects();

} // namespace trestle::ratchet
