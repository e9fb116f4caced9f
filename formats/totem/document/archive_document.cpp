#include "formats/totem/document/archive_document.h"

#include "core/document/object_id.h"
#include "formats/totem/check/problems.h"
#include "formats/totem/check/tracing.h"
#include "formats/totem/check/verifying.h"
#include "formats/totem/document/object_kinds.h"
#include "formats/totem/level/mesh_import.h"
#include "formats/totem/level/packing.h"
#include "formats/totem/level/patch_edits.h"
#include "formats/totem/level/saving.h"
#include "formats/totem/level/transforms.h"
#include "formats/totem/view/level_scene.h"
#include "formats/totem/view/overlays.h"

#include <utility>

namespace trestle::totem {

LevelState& ArchiveDocument::changeState() {
    payloads_.reset();
    bounds_.reset();
    return state_;
}

const Payloads& ArchiveDocument::payloads() const {
    return payloads_.get([&] { return derivePayloads(state_); });
}

const Finishes& ArchiveDocument::finishes() const {
    return finishes_.get([&] { return Finishes(state_); });
}

std::unique_ptr<Document> ArchiveDocument::clone() const {
    return std::make_unique<ArchiveDocument>(*this);
}

Summary ArchiveDocument::summary() const {
    const OpenedArchive& opened = state_.opened();
    const bool gameCube = state_.order() == gameCubeOrder;
    std::size_t points = 0;
    std::size_t patches = 0;
    for (const FileIndex surface : state_.catalog().surfaces) {
        points += countParts(state_, surface, pointKind);
        patches += countParts(state_, surface, patchKind);
    }
    Summary result{.format = opened.loose ? "totem-surface" : "totem-archive",
                   .title = fmt::format("TotemTech {}, {}", opened.loose ? "surface" : "archive",
                                        gameCube ? "GameCube" : "PS2"),
                   .counts = {{"node", state_.catalog().nodes.size()},
                              {"surface", state_.catalog().surfaces.size()},
                              {"point", points},
                              {"patch", patches},
                              {"file", opened.loose ? 1 : state_.fileCount() - opened.removed.size()}},
                   .bounds = bounds_.get([&] { return levelBounds(state_); }),
                   .details = {{"platform", gameCube ? "gc" : "ps2"}},
                   .game = "totem"};
    if (!opened.loose) {
        result.details.insert(result.details.end(), {{"chunk_size", opened.archive.chunkSize},
                                                     {"chunk_count", opened.archive.chunkCount},
                                                     {"name_count", opened.names.byId.size()}});
    }
    return result;
}

const std::vector<Kind>& archiveKinds() {
    return archiveKindList().descriptions;
}

const KindList& ArchiveDocument::kindList() const {
    return archiveKindList();
}

void ArchiveDocument::updateLevelNodes(Scene& scene, const Document* shown) const {
    updateLevelScene(scene, state_, shown != nullptr ? &stateOf(*shown) : nullptr, finishes());
}

std::vector<OverlayChoice> ArchiveDocument::overlayChoices() const {
    return surfaceOverlayChoices();
}

std::vector<Problem> ArchiveDocument::problems(Progress& progress) const {
    return findProblems(state_, payloads(), progress);
}

Verification ArchiveDocument::verify(Progress& progress) const {
    return verifyLevel(state_, progress);
}

Trace ArchiveDocument::trace(const Ray& ray) const {
    return traceRay(state_, ray);
}

std::vector<Edit> ArchiveDocument::smoothingEdits(const Transform& transform) const {
    const bool valid =
        std::ranges::all_of(transform.objects, [&](Handle object) { return contains(object); });
    return valid ? alignOppositeHandles(state_, transform) : std::vector<Edit>();
}

Report ArchiveDocument::save(const Path& target, const SaveOptions& options, Progress& progress) const {
    progress.report(0);
    return namingFile(target, [&] { return saveLevel(state_, payloads(), target, options, progress); });
}

std::vector<Edit> ArchiveDocument::copyEdits(std::span<const Handle> objects) const {
    std::vector<Edit> edits;
    for (const Handle object : topmostOf(*this, objects)) {
        edits.emplace_back(
            Insert{object.kind, object.kind == nodeKind ? packTree(state_, object.key) : pack(object)});
    }
    return edits;
}

std::vector<Edit> ArchiveDocument::extrusionEdits(std::span<const Handle> patches) const {
    return editsToExtrude(state_, patches);
}

std::optional<ImportOffer> ArchiveDocument::importOffer() const {
    if (state_.opened().loose) {
        return std::nullopt;
    }
    return ImportOffer{.title = "mesh",
                       .caution = "Name the model's materials as the archive's are named, as an export does.",
                       .replacesKind = fileKind,
                       .onlyReplaces = rigidMeshes(state_)};
}

Import ArchiveDocument::prepareImport(const ImportRequest& request, Progress& /*progress*/) const {
    if (!contains(request.into)) {
        fail("a model replaces one of the archive's meshes; name it, as in --into file/NAME.TMESH");
    }
    ImportedMesh mesh =
        meshWithModel(state_, request.into.key, *request.model, request.at.value_or(Vector3::Zero()));
    const Edit edit = Insert{fileKind, packEditedMesh(mesh.payload), request.into};
    const std::unique_ptr<Document> trial = clone();
    trial->apply(edit);
    const Node preview = *trial->classNode(request.into);
    return {{edit},
            preview,
            {{"triangles", preview.model->lods.front().triangleCount()},
             {"added_bytes", std::ssize(mesh.payload) - std::ssize(state_.asset(request.into.key).payload)}},
            std::move(mesh.warnings)};
}

Handle ArchiveDocument::insert(std::uint32_t kind, ByteView packed, Handle replaces) {
    const bool isNew = !contains(replaces);
    if (kind != nodeKind && (isNew ? kind != patchKind : kinds()[kind].ownerKind.has_value())) {
        fail("only nodes and patches can be added to an archive; a node, a surface or a file that is there "
             "can be replaced");
    }
    return KindDocument::insert(kind, packed, replaces);
}

void ArchiveDocument::finishEdit() {
    if (std::exchange(finishedCatalog_, state_.sharedCatalog()) != state_.sharedCatalog()) {
        finishes_.reset();
    }
}

} // namespace trestle::totem
