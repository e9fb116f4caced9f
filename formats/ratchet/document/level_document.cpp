#include "formats/ratchet/document/level_document.h"

#include "core/base/text.h"
#include "formats/ratchet/document/kinds.h"
#include "formats/ratchet/document/packed_objects.h"
#include "formats/ratchet/level/handles.h"
#include "formats/ratchet/level/level_names.h"
#include "formats/ratchet/level/level_problems.h"
#include "formats/ratchet/level/level_scene.h"
#include "formats/ratchet/level/tie_edits.h"

#include <utility>

namespace trestle::ratchet {

LevelDocument::LevelDocument(OpenedLevel level, std::shared_ptr<const Origin> origin)
    : state_(std::move(level)), origin_(std::move(origin)) {}

std::unique_ptr<Document> LevelDocument::clone() const {
    return std::make_unique<LevelDocument>(*this);
}

Summary LevelDocument::summary() const {
    const OpenedLevel& level = state_.opened();
    Summary result{.format = origin_->format(),
                   .counts = {{"tie", state_.ties().count()}, {"tie-class", level.core.classes.size()}},
                   .bounds = levelBounds(state_)};
    if (level.looseClass) {
        result.title = fmt::format("Ratchet & Clank tie class {}", level.core.classOrder.front());
        return result;
    }
    const OpenedGameplay& gameplay = level.shownGameplay();
    result.title = fmt::format("Ratchet & Clank level {}, {}", level.number, levelName(level.number));
    result.counts.insert(result.counts.end(), {{"tie-texture", level.core.textureCount},
                                               {"shrub", gameplay.shrubCount},
                                               {"moby", gameplay.mobyCount},
                                               {"light-set", gameplay.lights.size()}});
    result.details = {{"level", level.number}, {"name", levelName(level.number)}};
    return result;
}

const std::vector<Kind>& LevelDocument::kinds() const {
    static const std::vector<Kind> list{describeTies(), describeTieClasses()};
    return list;
}

std::vector<Handle> LevelDocument::objects(std::uint32_t kind) const {
    std::vector<Handle> handles;
    if (kind == tieKind) {
        std::ranges::transform(state_.ties().order()->rows, std::back_inserter(handles), tieHandle);
    } else {
        std::ranges::transform(state_.opened().core.classOrder, std::back_inserter(handles), classHandle);
    }
    return handles;
}

bool LevelDocument::hasObject(Handle object) const {
    return object.part == 0 && (object.kind == tieKind ? state_.ties().exists(object.key)
                                                       : state_.findClass(classNumberOf(object)) != nullptr);
}

std::string LevelDocument::keyText(Handle object) const {
    return object.kind == tieKind ? std::to_string(state_.ties().order()->places[object.key])
                                  : std::to_string(classNumberOf(object));
}

Handle LevelDocument::findByKey(std::uint32_t kind, std::string_view key) const {
    const std::optional<std::int64_t> number = parseInteger(key);
    if (!number || !std::in_range<std::int32_t>(*number)) {
        return {};
    }
    if (kind == tieKind) {
        return static_cast<std::size_t>(*number) < state_.ties().count()
                   ? tieHandle(state_.ties().order()->rows[*number])
                   : Handle();
    }
    const Handle tieClass = classHandle(static_cast<std::int32_t>(*number));
    return hasObject(tieClass) ? tieClass : Handle();
}

std::string LevelDocument::caption(Handle object) const {
    if (object.kind == tieKind) {
        const TieInstance& tie = state_.ties()[object.key];
        return fmt::format("{}class {}, uid {}", parent(object) ? "" : "unknown ", tie.classNumber, tie.uid);
    }
    const TieClass* decoded = state_.decodedClass(classNumberOf(object));
    return decoded != nullptr ? counted(triangleCountOf(decoded->lods[0]), "triangle") : "damaged";
}

Handle LevelDocument::parent(Handle object) const {
    if (object.kind != tieKind) {
        return {};
    }
    const Handle tieClass = classHandle(state_.ties()[object.key].classNumber);
    return hasObject(tieClass) ? tieClass : Handle();
}

std::optional<Affine> LevelDocument::frame(Handle object) const {
    return object.kind == tieKind ? std::optional(state_.ties()[object.key].matrix.usableTransform())
                                  : std::nullopt;
}

std::vector<Handle> LevelDocument::changedSince(const Document& other) const {
    const LevelState& before = stateOf(other);
    std::vector<Handle> changed;
    std::ranges::transform(state_.ties().differences(before.ties()), std::back_inserter(changed), tieHandle);
    std::ranges::transform(state_.classesDifferingFrom(before), std::back_inserter(changed), classHandle);
    if (state_.ties().isRegrouped() != before.ties().isRegrouped()) {
        changed.emplace_back();
    }
    return changed;
}

void LevelDocument::updateScene(Scene& scene, const Document* shown) const {
    updateLevelScene(scene, state_, shown != nullptr ? &stateOf(*shown) : nullptr);
}

std::optional<Node> LevelDocument::classNode(Handle object) const {
    return object.kind == tieClassKind ? std::optional(neutralClassNode(state_, classNumberOf(object)))
                                       : std::nullopt;
}

std::vector<Problem> LevelDocument::problems(Progress& progress) const {
    return findProblems(state_, progress);
}

Bytes LevelDocument::pack(Handle object) const {
    if (object.kind == tieKind) {
        return packTie(state_.ties()[object.key]);
    }
    const std::int32_t number = classNumberOf(object);
    if (state_.decodedClass(number) == nullptr) {
        fail("tie class {} is damaged, and cannot be copied", number);
    }
    return packClassSettings({number, state_.distancesOf(number)});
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

void LevelDocument::transform(std::span<const Handle> objects, const Eigen::Affine3d& change) {
    for (const Handle object : objects) {
        transformTie(state_, object.key, change);
    }
}

Handle LevelDocument::duplicate(Handle object) {
    return tieHandle(insertTie(state_, state_.ties()[object.key], std::nullopt));
}

void LevelDocument::remove(std::span<const Handle> objects) {
    for (const Handle object : objects) {
        state_.ties().remove(object.key);
    }
}

Handle LevelDocument::place(Handle placedClass, const Vector3& position) {
    return tieHandle(placeTie(state_, classNumberOf(placedClass), position));
}

Handle LevelDocument::insert(std::uint32_t kind, ByteView packed, Handle replaces) {
    if (kind == tieKind) {
        return tieHandle(insertTie(state_, unpackTie(packed),
                                   replaces ? std::optional<std::size_t>(replaces.key) : std::nullopt));
    }
    const ClassSettings settings = unpackClassSettings(packed);
    const std::int32_t number = replaces ? classNumberOf(replaces) : settings.number;
    if (state_.decodedClass(number) == nullptr) {
        fail("this level has no readable tie class {}", number);
    }
    state_.setDistances(number, settings.distances);
    return classHandle(number);
}

void LevelDocument::fix(std::string_view rule, Handle object) {
    if (rule == badMatrixRule && object.kind == tieKind) {
        const Affine usable = state_.ties()[object.key].matrix.usableTransform();
        setTieLinear(state_, object.key, usable.linear());
        setTiePosition(state_, object.key, usable.translation());
    } else if (rule == splitRunRule) {
        state_.ties().regroup();
    } else {
        Document::fix(rule, object);
    }
}

void LevelDocument::finishEdit() {
    requireRoomForTies(state_);
}

} // namespace trestle::ratchet
