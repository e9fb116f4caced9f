#include "formats/totem/check/problems.h"

#include "core/base/text.h"
#include "formats/totem/check/fixes.h"

#include <set>

namespace trestle::totem {
namespace {

bool hasStaleMatrix(const LevelState& state, FileIndex node) {
    return !state.catalog().links[node].inLoop &&
           (!nearlyEqual(state.local(node),
                         matrixOf(state.edits(node).pose, state.opened().quaternionOrder)) ||
            !nearlyEqual(state.world(node).cast<double>(), state.parentWorld(node) * state.local(node)));
}

std::vector<std::uint32_t> staleOwnBounds(const LevelState& state, const Payloads& payloads, FileIndex node) {
    const auto file = surfaceBoundedBy(state, node);
    if (!file) {
        return {};
    }
    const NodeRecord saved = readNode(payloads.of(state, node), state.order());
    const SurfaceState& surface = state.surface(*file);
    return saved.surfaceData
               ? stalePatches(saved.surfaceData->bounds, surface.record(state.order()), surface.topology())
               : std::vector<std::uint32_t>();
}

class LevelChecker {
public:
    LevelChecker(const LevelState& state, const Payloads& payloads) : state_(state), payloads_(payloads) {}

    std::vector<Problem> check(Progress& progress) {
        const OpenedArchive& opened = state_.opened();
        if (opened.names.firstBadLine != 0) {
            warn({}, "bad-name-line",
                 fmt::format("Line {} of the name file is not an id and a quoted name",
                             opened.names.firstBadLine));
        }
        if (!opened.loose && opened.archive.chunkSize == 0) {
            warn({}, "empty-archive", "The chunk size is 0, so the game reads nothing from this archive");
        }
        for (FileIndex file = 0; file < state_.fileCount(); ++file) {
            progress.report(static_cast<double>(file) / static_cast<double>(state_.fileCount()));
            if (opened.removed.contains(file)) {
                continue;
            }
            checkPayload(file);
            if (state_.isNode(file)) {
                checkNode(file);
            } else if (state_.isSurface(file)) {
                checkSurface(state_, file, found_);
            }
            checkReferences(file);
        }
        for (const auto& [file, warning] : payloads_.warnings) {
            warn(handleOf(state_, file), "bounds-not-refreshed", "After the edit, " + warning);
        }
        return std::move(found_);
    }

private:
    void warn(Handle object, const char* rule, std::string message) {
        found_.push_back({Problem::Severity::Warning, object, rule, std::move(message)});
    }

    void checkPayload(FileIndex file) {
        const Asset& asset = state_.asset(file);
        const Handle object = handleOf(state_, file);
        if (!state_.opened().isLoaded(file)) {
            warn(object, "duplicate-name",
                 "It has no name, or the same name as an earlier file, so the game never uses it");
        } else if (!asset.damage.empty()) {
            found_.push_back({Problem::Severity::Error, object, "unreadable-payload",
                              "It cannot be read, and is saved unchanged: " + asset.damage});
        } else if (state_.opened().loose && state_.isSurface(file) &&
                   isCutOff(state_.surface(file).base().record, state_.order())) {
            found_.push_back({Problem::Severity::Error, object, "truncated-payload",
                              "The file ends inside its patch bounds, grid or draw order, so the game would "
                              "read past it"});
        } else if (!asset.endsExactly) {
            warn(object, "unknown-tail", "Part of it has an unknown layout and is kept unchanged");
        } else if (const auto* bitmap = asset.as<Bitmap>();
                   bitmap != nullptr && !whyUndecodable(*bitmap).empty()) {
            warn(object, "undecoded-bitmap", "It is drawn as a flat colour: " + whyUndecodable(*bitmap));
        }
    }

    void checkNode(FileIndex node) {
        const Handle object{nodeKind, node};
        if (state_.catalog().links[node].inLoop) {
            found_.push_back({Problem::Severity::Error, object, "parent-loop", "It is its own ancestor"});
        }
        if (hasStaleMatrix(state_, node)) {
            found_.push_back({Problem::Severity::Error, object, staleMatrixRule,
                              "Its stored matrices do not match its position, rotation, scale and parent, so "
                              "it jumps when the game rebuilds them",
                              "Rebuild the matrices"});
        }
        if (const auto stale = staleOwnBounds(state_, payloads_, node); !stale.empty()) {
            found_.push_back(
                {Problem::Severity::Error, object, staleBoundsRule,
                 "Its own copy of the bounds does not enclose " + listed("patch", "patches", stale),
                 "Refit the bounds"});
        }
    }

    /// An id may name a file of another archive, so one that is missing is only a warning.
    void checkReference(FileIndex file, Id id, std::optional<Id> type, std::string_view role) {
        const OpenedArchive& opened = state_.opened();
        const auto target = opened.find(id);
        if (id != 0 && !target && !opened.loose) {
            warn(handleOf(state_, file), "missing-resource",
                 fmt::format("Its {} {} is not in this archive", role, opened.nameOf(id)));
        } else if (target && type && opened.archive.entries[*target].type != *type) {
            found_.push_back({Problem::Severity::Error, handleOf(state_, file), "wrong-type",
                              fmt::format("Its {} {} is not {}", role, opened.nameOf(id),
                                          withArticle(opened.nameOf(*type)))});
        }
    }

    void checkReferences(FileIndex file, const std::vector<Id>& ids, std::optional<Id> type,
                         std::string_view role) {
        for (const Id id : std::set(ids.begin(), ids.end())) {
            checkReference(file, id, type, role);
        }
    }

    void checkReferences(FileIndex file) {
        const Asset& asset = state_.asset(file);
        if (state_.isNode(file)) {
            checkReference(file, state_.node(file).parent, nodeType, "parent");
            checkReference(file, state_.node(file).resource, std::nullopt, "resource");
        } else if (state_.isSurface(file)) {
            const SharedTable<PatchLook>& looks = state_.surface(file).tables().looks;
            std::vector<Id> ids(looks.size());
            for (std::size_t patch = 0; patch < ids.size(); ++patch) {
                ids[patch] = looks[patch].materialAnim;
            }
            checkReferences(file, ids, materialAnimType, "material");
        } else if (const auto* mesh = asset.as<MeshRecord>()) {
            checkReferences(file, mesh->materials, materialType, "material");
        } else if (const auto* group = asset.as<Group>()) {
            checkReferences(file, group->members, std::nullopt, "member");
        } else if (const auto* animation = asset.as<MaterialAnim>()) {
            checkReference(file, animation->material, materialType, "material");
        } else if (const auto* material = asset.as<MaterialRecord>()) {
            checkReferences(file, {material->bitmap, material->reflection}, bitmapType, "bitmap");
        }
    }

    const LevelState& state_;
    const Payloads& payloads_;
    std::vector<Problem> found_;
};

} // namespace

std::vector<Problem> findProblems(const LevelState& state, const Payloads& payloads, Progress& progress) {
    return LevelChecker(state, payloads).check(progress);
}

void rebuildMatrices(LevelState& state, Handle node) {
    NodeEdits edits = state.edits(node.key);
    edits.rebuilds = edits.rebuilds || hasStaleMatrix(state, node.key);
    state.setEdits(node.key, edits);
}

void refitNodeBounds(LevelState& state, Handle node) {
    NodeEdits edits = state.edits(node.key);
    edits.refits = edits.refits || !staleOwnBounds(state, derivePayloads(state), node.key).empty();
    state.setEdits(node.key, edits);
}

void refitSurfaceBounds(LevelState& state, Handle surface) {
    if (SurfaceState shape = state.surface(surface.key); shape.staleness(state.order()).any()) {
        shape.refit();
        state.setSurface(surface.key, std::move(shape));
    }
}

} // namespace trestle::totem
