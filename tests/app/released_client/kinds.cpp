// The classes by which release 0.1 described and edited each game's objects.
#include "formats/titanfall/document/kinds.h"

#include "core/document/object_id.h"
#include "formats/all_formats.h"
#include "formats/ratchet/collision/collision_objects.h"
#include "formats/ratchet/document/level_document.h"
#include "formats/ratchet/document/object_set.h"
#include "formats/totem/document/kinds.h"

namespace {

using namespace trestle;

void require(bool holds, const char* what) {
    if (!holds) {
        fail("expected that {}", what);
    }
}

void useObjectSets(const Snapshot& level) {
    const ratchet::LevelState& opened = ratchet::stateOf(*level);
    ratchet::LevelState state = opened;
    const ratchet::ObjectSet& ties = ratchet::tieObjects();
    require(ties.describe().name == "tie" && ties.describe().copyable, "ties are described");
    require(ties.objects(state) == level->objects(0), "the set lists the document's ties");
    const Handle tie = ties.findByKey(state, 3);
    require(ties.keyText(state, tie) == "3" && ties.pack(state, tie) == level->pack(tie), "a tie is found");
    const Handle copy = ties.duplicate(state, tie);
    ties.transform(state, copy, Eigen::Affine3d(Eigen::Translation3d(0, 0, 2)));
    const Vector3 moved = ties.frame(state, copy)->translation() - ties.frame(state, tie)->translation();
    require(moved.isApprox(Vector3(0, 0, 2), 1e-4F), "a copy is moved");
    require(ties.changedSince(state, opened).front() == copy, "the copy is a change");
    ties.remove(state, copy);
    require(!ties.hasObject(state, copy), "the copy is removed");
    require(!ratchet::collisionObjects().objects(state).empty(), "there are collision blocks");
}

void useDescriptions(const Snapshot& level, const Kind& kind, const char* property) {
    const Handle object = level->objects(findKind(*level, kind.name)).front();
    require(kind.property(property).get(*level, object) ==
                kindOf(*level, object).property(property).get(*level, object),
            "a described property reads as the document's");
}

} // namespace

int main(int argc, char** argv) {
    try {
        require(argc == 2, "the argument is the folder of samples");
        const Path data = argv[1];
        useObjectSets(allFormats().open(data / "ratchet/rac1_level.wad"));
        useDescriptions(allFormats().open(data / "titanfall/valley_v37.bsp"), titanfall::headerKind(),
                        "contents");
        useDescriptions(allFormats().open(data / "totem/LVL_1.DGC"), totem::describeNodes(), "position");
    } catch (const Error& error) {
        fmt::print(stderr, "kinds: {}\n", error.what());
        return 1;
    }
}
