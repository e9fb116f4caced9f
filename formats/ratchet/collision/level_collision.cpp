#include "formats/ratchet/collision/level_collision.h"

#include "formats/ratchet/codec/disc_contents.h"
#include "formats/ratchet/collision/collision_view.h"
#include "formats/ratchet/level/handles.h"
#include "formats/ratchet/level/level_scene.h"

#include <numeric>

namespace trestle::ratchet {
namespace {

std::shared_ptr<const Model> solidModelOf(const ClassTable& classes, std::int32_t number) {
    const auto model = classes.decoded(number) != nullptr ? classes.find(number)->model() : nullptr;
    return model != placeholderModel() ? model : nullptr;
}

} // namespace

CollisionSource collisionSourceOf(const std::shared_ptr<const OpenedLevel>& level) {
    CollisionSource source{
        .owner = level, .ties = level->shownGameplay().ties, .sideFile = &level->ownershipFile};
    try {
        if (const auto block = level->core.block(CoreBlock::Collision, "collision")) {
            source.block = block->bytes();
        }
    } catch (const Error& error) {
        source.failure = error.what();
    }
    for (const auto& [number, asset] : level->core.classes) {
        if (asset->decoded) {
            source.classes.emplace(number, &*asset->decoded);
        }
    }
    return source;
}

void followEdit(LevelState& state, const LevelEdit& edit) {
    const auto modelOf = [&](std::int32_t number) { return solidModelOf(state.classes(), number); };
    followTies(state.collision(), edit.ties, state.ties(), modelOf);
    for (const std::int32_t number : state.classes().differences(edit.classes)) {
        if (edit.ties.collision == BakedCollision::Stays ||
            state.findClass(number) == edit.classes.find(number)) {
            continue;
        }
        const std::shared_ptr<const Model> old = solidModelOf(edit.classes, number);
        const std::shared_ptr<const Model> model = modelOf(number);
        if (old && model && facesOfCoarsestLod(*old) != facesOfCoarsestLod(*model)) {
            renewClassFaces(state.collision(), state.ties(), number, *model);
        }
    }
}

void updateCollisionNodes(Scene& scene, const LevelState& state, const LevelState* shown) {
    const CollisionState& collision = state.collision();
    std::vector<std::size_t> blocks;
    if (shown != nullptr) {
        blocks = collision.blocksLookingOtherThan(shown->collision());
    } else {
        blocks.resize(collision.blockCount());
        std::iota(blocks.begin(), blocks.end(), 0);
    }
    for (const std::size_t block : blocks) {
        const auto model = block < collision.blockCount() ? collisionModel(collision, block) : nullptr;
        Node& node = nodeInLane(scene, state, NodeLane::Collision, block);
        node = {};
        if (model) {
            node = {.object = rowHandle(collisionKind, block),
                    .layer = collisionLayer,
                    .model = model,
                    .sphere = {model->bounds.center(), model->bounds.sizes().norm() / 2}};
        }
    }
}

void saveLevelFile(const Path& target, ByteView level, const std::optional<Bytes>& sideFile,
                   KeepOriginal keep) {
    const Path side = ownershipPath(target, std::nullopt);
    std::vector<FileChange> changes{{.path = target, .pieces = {level}}};
    if (sideFile) {
        changes.push_back({.path = side, .pieces = {*sideFile}});
    } else if (fileExists(side)) {
        changes.push_back({.path = side, .remove = true});
    }
    saveFiles(changes, keep);
}

void saveDiscLevel(const Path& image, int level, const std::optional<Bytes>& sideFile,
                   const std::function<void()>& saveImage) {
    const Path side = ownershipPath(image, level);
    std::optional<StagedFile> staged;
    if (sideFile) {
        staged.emplace(side).append(*sideFile);
        staged->finish();
    }
    saveImage();
    if (staged) {
        staged->commit();
    } else if (fileExists(side)) {
        removeFile(side);
    }
}

void copyOtherLevelsSideFiles(const Path& image, const Path& copy, int savedLevel) {
    for (const DiscLevel& level : readDiscContents(File(copy)).levels) {
        if (level.number == savedLevel) {
            continue;
        }
        const FoundOwnershipFile found = findOwnershipFile(ownershipPath(image, level.number));
        saveDiscLevel(copy, level.number, found.bytes, [] {});
    }
}

void removeDiscSideFiles(const Path& image) {
    for (const DiscLevel& level : readDiscContents(File(image)).levels) {
        saveDiscLevel(image, level.number, std::nullopt, [] {});
    }
}

} // namespace trestle::ratchet
