#include "formats/ratchet/document/object_set.h"

namespace trestle::ratchet {

Bytes ObjectSet::pack(const LevelState& /*state*/, Handle /*object*/) const {
    fail("{} cannot be copied", describe().title);
}

Handle ObjectSet::insert(LevelState& /*state*/, ByteView /*packed*/, Handle /*replaces*/) const {
    fail("{} cannot be inserted", describe().title);
}

void ObjectSet::transform(LevelState& /*state*/, Handle /*object*/, const Eigen::Affine3d& /*change*/) const {
    abortOnBrokenContract("a transformable kind implements transform()");
}

Handle ObjectSet::duplicate(LevelState& /*state*/, Handle /*object*/) const {
    abortOnBrokenContract("a copyable kind implements duplicate()");
}

void ObjectSet::remove(LevelState& /*state*/, Handle /*object*/) const {
    abortOnBrokenContract("a kind that can be deleted implements remove()");
}

Handle ObjectSet::place(LevelState& /*state*/, Handle /*placedClass*/, const Vector3& /*position*/) const {
    abortOnBrokenContract("a kind of class implements place()");
}

} // namespace trestle::ratchet
