#include "formats/ratchet/document/level_document.h"

#include "formats/ratchet/check/level_problems.h"
#include "formats/ratchet/check/verify_level.h"
#include "formats/ratchet/collision/chunk_collision.h"
#include "formats/ratchet/collision/edited_faces.h"
#include "formats/ratchet/document/object_kinds.h"
#include "formats/ratchet/import/class_import.h"
#include "formats/ratchet/level/collision_inspection.h"
#include "formats/ratchet/level/level_collision.h"
#include "formats/ratchet/level/level_names.h"
#include "formats/ratchet/level/memory_use.h"
#include "formats/ratchet/level/tie_edits.h"
#include "formats/ratchet/level/write_level.h"
#include "formats/ratchet/scenery/level_scene.h"

#include <utility>

namespace trestle::ratchet {

std::unique_ptr<Document> LevelDocument::clone() const {
    auto copy = std::make_unique<LevelDocument>(*this);
    copy->size_.reset();
    return copy;
}

Summary LevelDocument::summary() const {
    const OpenedLevel& level = state_.opened();
    Summary result{.format = origin_->format(),
                   .counts = {{"tie", state_.ties().count()}, {"tie-class", state_.classes().order().size()}},
                   .bounds = levelBounds(state_),
                   .caution = level.looseClass ? "" : cautionFor(level.game),
                   .game = "ratchet"};
    if (level.looseClass) {
        result.title = fmt::format("{} tie class {}", origin_->gameTitle(), level.core.classOrder.front());
        return result;
    }
    result.title = fmt::format("{} level {}", origin_->gameTitle(), level.number);
    if (level.game == Game::Rac1) {
        result.title += ", " + levelName(level.game, level.number);
    }
    result.counts.insert(result.counts.end(), {{"tie-texture", state_.classes().textureCount()},
                                               {"shrub", state_.shrubs().count()},
                                               {"shrub-class", level.core.shrubEntries.size()},
                                               {"moby", state_.mobys().count()},
                                               {"light-set", level.shownGameplay().lights.size()}});
    result.level = level.number;
    result.details = {{"level", level.number}, {"name", levelName(level.game, level.number)}};
    return result;
}

const std::vector<Kind>& levelKinds() {
    return levelKindList().descriptions;
}

const KindList& LevelDocument::kindList() const {
    return levelKindList();
}

bool LevelDocument::differsAsAWhole(const Document& other) const {
    return state_.ties().isRegrouped() != stateOf(other).ties().isRegrouped() ||
           state_.shrubs().isRegrouped() != stateOf(other).shrubs().isRegrouped();
}

void LevelDocument::updateLevelNodes(Scene& scene, const Document* shown) const {
    updateLevelScene(scene, state_, shown != nullptr ? &stateOf(*shown) : nullptr);
}

std::vector<OverlayChoice> LevelDocument::overlayChoices() const {
    return {collisionOverlayChoice()};
}

std::vector<FaceAttribute> LevelDocument::faceAttributes() const {
    return hasBakedCollision() ? collisionAttributes() : std::vector<FaceAttribute>();
}

std::vector<float> LevelDocument::faceValues(std::string_view attribute, const Node& node) const {
    return collisionValues(state_, attribute, node);
}

std::vector<Problem> LevelDocument::problems(Progress& progress) const {
    return findProblems(state_, editedSize(), progress);
}

std::vector<Budget> LevelDocument::budgets(Progress& /*progress*/) const {
    const OpenedLevel& level = state_.opened();
    if (level.looseClass || !level.core.bytes) {
        return {};
    }
    return {memoryBudgetOf(level, editedSize())};
}

const ResidentSize& LevelDocument::editedSize() const {
    return size_.get([this] { return editedSizeOf(state_); });
}

Verification LevelDocument::verify(Progress& progress) const {
    Verification result = verifyLevel(state_, progress);
    verifyChunkCollision(state_.collision(), result);
    return result;
}

Trace LevelDocument::trace(const Ray& ray) const {
    return traceCollision(state_, ray);
}

std::vector<EditOffer> LevelDocument::offers(std::span<const Handle> selection) const {
    return ownershipOffers(state_, selection);
}

std::optional<ImportOffer> LevelDocument::importOffer() const {
    return classImportOffer(state_);
}

Import LevelDocument::prepareImport(const ImportRequest& request, Progress& progress) const {
    return prepareClassImport(state_, request, progress);
}

void LevelDocument::requireSavable(Handle object) const {
    if (object.kind == tieKind) {
        requireFacesInsideGrid(state_.collision(), object.key);
    }
}

Report LevelDocument::save(const Path& target, const SaveOptions& options, Progress& progress) const {
    return namingFile(target, [&] { return origin_->save(state_, target, options, progress); });
}

std::vector<Conversion> LevelDocument::conversions() const {
    return origin_->conversions();
}

Report LevelDocument::convert(const ConversionRequest& request, Progress& progress) const {
    return origin_->convert(state_, request, progress);
}

void LevelDocument::beginEdit(BakedCollision collision) {
    if (state_.opened().game == Game::Rac4 && !state_.opened().looseClass) {
        fail("Deadlocked's levels are read-only: Trestle cannot write their format yet");
    }
    edit_ = {state_.ties(), collision};
}

Handle LevelDocument::duplicate(Handle object) {
    const Handle copy = KindDocument::duplicate(object);
    if (object.kind == tieKind && edit_) {
        edit_->originals[copy.key] = object.key;
    }
    return copy;
}

void LevelDocument::finishEdit() {
    size_.reset();
    requireSavableTables(state_);
    if (const std::optional<TieEdit> edit = std::exchange(edit_, std::nullopt)) {
        followEdit(state_, *edit);
    }
}

} // namespace trestle::ratchet
