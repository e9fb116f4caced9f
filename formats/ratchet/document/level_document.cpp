#include "formats/ratchet/document/level_document.h"

#include "formats/ratchet/check/level_problems.h"
#include "formats/ratchet/check/verify_level.h"
#include "formats/ratchet/collision/chunk_collision.h"
#include "formats/ratchet/collision/edited_faces.h"
#include "formats/ratchet/document/copying.h"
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
    copy->pasting_ = {};
    return copy;
}

Summary LevelDocument::summary() const {
    const OpenedLevel& level = state_.opened();
    Summary result{.format = origin_->format(),
                   .counts = {{"tie", state_.ties().count()}, {"tie-class", state_.classes().order().size()}},
                   .bounds = levelBounds(state_),
                   .caution = level.looseClass ? "" : cautionFor(level.game),
                   .game = "ratchet"};
    if (level.looseClass && level.core.classOrder.empty()) {
        result.title = origin_->gameTitle() + " moby class";
        result.counts = {{"moby-class", 1}};
        return result;
    }
    if (level.looseClass) {
        result.title = fmt::format("{} tie class {}", origin_->gameTitle(), level.core.classOrder.front());
        return result;
    }
    result.title = fmt::format("{} level {}", origin_->gameTitle(), level.number);
    const std::string name = levelName(result.format, level.game, level.number);
    if (level.game == Game::Rac1 || name != "Unnamed") {
        result.title += ", " + name;
    }
    result.counts.insert(result.counts.end(), {{"tie-texture", state_.classes().textureCount()},
                                               {"shrub", state_.shrubs().count()},
                                               {"shrub-class", state_.shrubClasses().order().size()},
                                               {"moby", state_.mobys().count()},
                                               {"light-set", level.shownGameplay().lights.size()}});
    result.counts.push_back({"moby-class", level.core.mobyEntries.size()});
    for (const Section section : std::span(objectSections).subspan(2)) {
        result.counts.push_back({kinds()[kindOfList(section)].name, state_.lists()[section].count()});
    }
    result.level = level.number;
    result.details = {{"level", level.number}, {"name", name}};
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

std::vector<Edit> LevelDocument::copyEdits(std::span<const Handle> objects) const {
    std::vector<Edit> edits = neededClassEdits(state_, objects);
    std::vector<Handle> rest;
    std::ranges::copy_if(objects, std::back_inserter(rest),
                         [this](Handle object) { return !kinds()[object.kind].copiesToOtherLevels; });
    std::ranges::move(Document::copyEdits(rest), std::back_inserter(edits));
    return edits;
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
    edit_ = {state_.ties(), collision};
    edit_->facesOfClass = [this](std::int32_t number) -> const std::vector<CollisionFace>* {
        const auto own = state_.classes().imported().find(number);
        const ImportedClass* imported =
            own != state_.classes().imported().end() ? own->second.get() : nullptr;
        return imported != nullptr && imported->faces ? &*imported->faces : nullptr;
    };
}

Handle LevelDocument::duplicate(Handle object) {
    // Only what one edit duplicates is linked among itself.
    if (!std::exchange(hasDuplicated_, true)) {
        pasting_.mobys = {};
    }
    const Handle copy = KindDocument::duplicate(object);
    if (object.kind == tieKind && edit_) {
        edit_->originals[copy.key] = object.key;
    }
    return copy;
}

void LevelDocument::finishEdit() {
    size_.reset();
    if (std::exchange(hasDuplicated_, false)) {
        pasting_.mobys = {};
    }
    requireSavableTables(state_);
    if (const std::optional<TieEdit> edit = std::exchange(edit_, std::nullopt)) {
        followEdit(state_, *edit);
    }
}

} // namespace trestle::ratchet
