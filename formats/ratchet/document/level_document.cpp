#include "formats/ratchet/document/level_document.h"

#include "core/base/text.h"
#include "formats/ratchet/check/level_problems.h"
#include "formats/ratchet/check/verify_level.h"
#include "formats/ratchet/collision/chunk_collision.h"
#include "formats/ratchet/collision/collision_inspection.h"
#include "formats/ratchet/collision/collision_objects.h"
#include "formats/ratchet/collision/edited_faces.h"
#include "formats/ratchet/collision/level_collision.h"
#include "formats/ratchet/document/object_set.h"
#include "formats/ratchet/import/class_import.h"
#include "formats/ratchet/level/handles.h"
#include "formats/ratchet/level/level_names.h"
#include "formats/ratchet/level/level_scene.h"
#include "formats/ratchet/level/memory_use.h"
#include "formats/ratchet/level/tie_edits.h"
#include "formats/ratchet/level/write_level.h"

#include <utility>

namespace trestle::ratchet {
namespace {

/// By kind.
const std::vector<const ObjectSet*>& objectSets() {
    static const std::vector sets{&tieObjects(),          &tieClassObjects(), &shrubObjects(),
                                  &shrubClassObjects(),   &mobyObjects(),     &collisionObjects(),
                                  &collisionFaceObjects()};
    return sets;
}

const ObjectSet& setOf(Handle object) {
    return *objectSets()[object.kind];
}

} // namespace

LevelDocument::LevelDocument(OpenedLevel level, std::shared_ptr<const Origin> origin)
    : state_(std::move(level)), origin_(std::move(origin)) {}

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

const std::vector<Kind>& LevelDocument::kinds() const {
    return levelKinds();
}

const std::vector<Kind>& levelKinds() {
    static const std::vector<Kind> list = [] {
        std::vector<Kind> described;
        std::ranges::transform(objectSets(), std::back_inserter(described), &ObjectSet::describe);
        return described;
    }();
    return list;
}

std::vector<Handle> LevelDocument::objects(std::uint32_t kind) const {
    return objectSets()[kind]->objects(state_);
}

bool LevelDocument::hasObject(Handle object) const {
    return object.part == 0 && setOf(object).hasObject(state_, object);
}

std::string LevelDocument::keyText(Handle object) const {
    return setOf(object).keyText(state_, object);
}

Handle LevelDocument::findByKey(std::uint32_t kind, std::string_view key) const {
    const std::optional<std::int64_t> number = parseInteger(key);
    return number && std::in_range<std::int32_t>(*number)
               ? objectSets()[kind]->findByKey(state_, static_cast<std::int32_t>(*number))
               : Handle();
}

std::uint32_t LevelDocument::partCount(Handle owner, std::uint32_t /*partKind*/) const {
    return owner.kind == collisionKind ? state_.collision().partCount(owner.key) : 0;
}

std::string LevelDocument::caption(Handle object) const {
    return setOf(object).caption(state_, object);
}

Handle LevelDocument::parent(Handle object) const {
    return setOf(object).parent(state_, object);
}

std::optional<Affine> LevelDocument::frame(Handle object) const {
    return setOf(object).frame(state_, object);
}

std::vector<Handle> LevelDocument::changedSince(const Document& other) const {
    std::vector<Handle> changed;
    for (const ObjectSet* set : objectSets()) {
        std::ranges::copy(set->changedSince(state_, stateOf(other)), std::back_inserter(changed));
    }
    // Edits that follow this order bring a class back before the ties that need it.
    std::stable_partition(changed.begin(), changed.end(),
                          [](Handle object) { return object.kind == tieClassKind; });
    return changed;
}

void LevelDocument::updateScene(Scene& scene, const Document* shown) const {
    updateLevelScene(scene, state_, shown != nullptr ? &stateOf(*shown) : nullptr);
}

std::optional<Node> LevelDocument::classNode(Handle object) const {
    return setOf(object).classNode(state_, object);
}

Handle LevelDocument::facePart(Handle object, std::uint32_t face) const {
    return collisionFacePart(state_, object, face);
}

Overlay LevelDocument::overlay(Handle object, const OverlayOptions& options) const {
    return collisionOverlay(state_, object, options);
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

Bytes LevelDocument::pack(Handle object) const {
    return setOf(object).pack(state_, object);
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
        fail("Deadlocked's levels are read-only: too little is known to write them");
    }
    edit_ = {state_.ties(), collision};
}

void LevelDocument::transform(std::span<const Handle> objects, const Eigen::Affine3d& change) {
    for (const Handle object : objects) {
        setOf(object).transform(state_, object, change);
    }
}

Handle LevelDocument::duplicate(Handle object) {
    const Handle copy = setOf(object).duplicate(state_, object);
    if (object.kind == tieKind && edit_) {
        edit_->originals[copy.key] = object.key;
    }
    return copy;
}

void LevelDocument::remove(std::span<const Handle> objects) {
    // A class can go only after its ties.
    for (const bool classes : {false, true}) {
        for (const Handle object : objects) {
            if ((object.kind == tieClassKind) == classes) {
                setOf(object).remove(state_, object);
            }
        }
    }
}

Handle LevelDocument::place(Handle placedClass, const Vector3& position) {
    return setOf(placedClass).place(state_, placedClass, position);
}

Handle LevelDocument::insert(std::uint32_t kind, ByteView packed, Handle replaces) {
    return objectSets()[kind]->insert(state_, packed, replaces);
}

void LevelDocument::fix(std::string_view rule, Handle object) {
    if (!object || !setOf(object).fix(state_, rule, object)) {
        Document::fix(rule, object);
    }
}

void LevelDocument::finishEdit() {
    size_.reset();
    requireSavableTables(state_);
    if (const std::optional<TieEdit> edit = std::exchange(edit_, std::nullopt)) {
        followEdit(state_, *edit);
    }
}

} // namespace trestle::ratchet
