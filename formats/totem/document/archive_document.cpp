#include "formats/totem/document/archive_document.h"

#include "core/base/text.h"
#include "formats/totem/check/problems.h"
#include "formats/totem/check/tracing.h"
#include "formats/totem/check/verifying.h"
#include "formats/totem/document/kinds.h"
#include "formats/totem/level/packing.h"
#include "formats/totem/level/saving.h"
#include "formats/totem/level/transforms.h"
#include "formats/totem/view/level_scene.h"
#include "formats/totem/view/overlays.h"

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
                              {"file", opened.loose ? 1 : state_.fileCount()}},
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

const std::vector<Kind>& ArchiveDocument::kinds() const {
    return archiveKinds();
}

const std::vector<Kind>& archiveKinds() {
    static const std::vector<Kind> list =
        withPathSeparator('>', {describeNodes(), describeSurfaces(), describePoints(), describePatches(),
                                describeGrips(), describeFaces(), describeFiles()});
    return list;
}

std::vector<Handle> ArchiveDocument::objects(std::uint32_t kind) const {
    std::vector<Handle> handles;
    for (FileIndex file = 0; file < state_.fileCount(); ++file) {
        if (hasObject({kind, file})) {
            handles.push_back({kind, file});
        }
    }
    return handles;
}

bool ArchiveDocument::hasObject(Handle object) const {
    if (object.part != 0 || object.key >= state_.fileCount()) {
        return false;
    }
    return object.kind == fileKind ? !state_.opened().isImplied(object.key)
                                   : handleOf(state_, object.key) == object;
}

std::string ArchiveDocument::keyText(Handle object) const {
    return state_.opened().keys[object.key];
}

Handle ArchiveDocument::findByKey(std::uint32_t kind, std::string_view key) const {
    const auto file = state_.opened().findKey(key);
    return file && hasObject({kind, *file}) ? Handle{kind, *file} : Handle();
}

std::uint32_t ArchiveDocument::partCount(Handle owner, std::uint32_t partKind) const {
    return kinds().at(partKind).ownerKind == owner.kind ? countParts(state_, owner.key, partKind) : 0;
}

std::string ArchiveDocument::caption(Handle object) const {
    const OpenedArchive& opened = state_.opened();
    if (object.kind == nodeKind) {
        const auto resource = state_.catalog().links[object.key].resource;
        if (!resource) {
            return state_.node(object.key).resource == 0 ? "group" : "missing resource";
        }
        return lowerCase(opened.nameOf(opened.archive.entries[*resource].type)) + " " +
               opened.shortName(*resource);
    }
    if (object.kind == surfaceKind) {
        const std::uint32_t patches = countParts(state_, object.key, patchKind);
        return fmt::format("{} {}", patches, patches == 1 ? "patch" : "patches");
    }
    if (const Handle point = surfacePartOf(state_, object); point.kind == pointKind) {
        return state_.surface(point.key).topology().isHandle[point.part] ? "handle" : "corner";
    }
    return object.kind == fileKind ? opened.nameOf(opened.archive.entries[object.key].type) : "";
}

Handle ArchiveDocument::parent(Handle object) const {
    const Value link =
        object.kind == nodeKind ? kinds()[nodeKind].property("parent").get(*this, object) : Value();
    return link.getIf<Handle>() != nullptr && link.as<Handle>().kind == nodeKind ? link.as<Handle>()
                                                                                 : Handle();
}

std::optional<Affine> ArchiveDocument::frame(Handle object) const {
    if (object.kind == nodeKind) {
        return state_.world(object.key);
    }
    const Handle point = surfacePartOf(state_, object);
    if (point.kind != pointKind) {
        return std::nullopt;
    }
    const Affine space = object.kind == gripKind ? state_.world(object.key) : Affine::Identity();
    return space * Eigen::Translation3f(state_.surface(point.key).tables().points[point.part]);
}

std::vector<Handle> ArchiveDocument::changedSince(const Document& other) const {
    const LevelState& before = stateOf(other);
    std::vector<Handle> changed;
    std::vector<std::uint32_t> files;
    // Replaced payloads first, because to put one back drops the edits of its node or surface.
    for (FileIndex file = 0; &state_.catalog() != &before.catalog() && file < state_.fileCount(); ++file) {
        if (state_.catalog().assets[file] != before.catalog().assets[file]) {
            changed.push_back({fileKind, file});
            files.push_back(file);
        }
    }
    for (const std::size_t file : state_.differences(before)) {
        files.push_back(static_cast<FileIndex>(file));
    }
    sortDistinct(files);
    for (const FileIndex file : files) {
        // One that could be read in only one of the two comes and goes with its file.
        if (const Handle object = handleOf(state_, file); object.kind != fileKind && other.contains(object)) {
            changed.push_back(object);
        }
    }
    return changed;
}

void ArchiveDocument::updateScene(Scene& scene, const Document* shown) const {
    updateLevelScene(scene, state_, shown != nullptr ? &stateOf(*shown) : nullptr, finishes());
}

std::optional<Node> ArchiveDocument::classNode(Handle object) const {
    if (object.kind == fileKind && state_.asset(object.key).as<MeshRecord>() != nullptr) {
        return rigidMeshNode(state_, object.key, finishes());
    }
    return std::nullopt;
}

std::optional<Node> ArchiveDocument::curvedNode(Handle object, int steps) const {
    if ((object.kind == surfaceKind || object.kind == fileKind) && state_.isSurface(object.key)) {
        return wholeSurfaceNode(state_, object.key, steps, finishes());
    }
    return std::nullopt;
}

Handle ArchiveDocument::facePart(Handle object, std::uint32_t face) const {
    return object.kind == nodeKind ? faceAtOrdinal(state_, object.key, face, finishes()) : Handle();
}

Overlay ArchiveDocument::overlay(Handle object, const OverlayOptions& options) const {
    return overlayOf(state_, object, options);
}

std::vector<OverlayChoice> ArchiveDocument::overlayChoices() const {
    return surfaceOverlayChoices();
}

std::vector<Grip> ArchiveDocument::grips(Handle object) const {
    return object.kind == nodeKind ? gripsOf(state_, object.key) : std::vector<Grip>();
}

std::shared_ptr<const Image> ArchiveDocument::picture(Handle object) const {
    return imageOf(state_.asset(object.key), state_.opened().shortName(object.key));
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

Bytes ArchiveDocument::pack(Handle object) const {
    if (object.kind == fileKind) {
        const ByteView payload = payloads().of(state_, object.key);
        return {payload.begin(), payload.end()};
    }
    if (object.kind == nodeKind) {
        return packNode(state_, object.key);
    }
    return object.kind == surfaceKind ? packSurface(state_, object.key) : Document::pack(object);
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

void ArchiveDocument::transform(std::span<const Handle> objects, const Eigen::Affine3d& change) {
    transformObjects(changeState(), objects, change);
}

Handle ArchiveDocument::insert(std::uint32_t kind, ByteView packed, Handle replaces) {
    if (kinds()[kind].ownerKind || !contains(replaces)) {
        fail("a {} cannot be added to an archive; only a node, a surface or a file that is there can be "
             "replaced",
             kinds()[kind].name);
    }
    const AssetPointer before = state_.catalog().assets[replaces.key];
    if (kind == fileKind) {
        replacePayload(changeState(), replaces.key, packed);
    } else if (kind == nodeKind) {
        unpackNode(changeState(), replaces.key, packed);
    } else {
        unpackSurface(changeState(), replaces.key, packed);
    }
    if (before != state_.catalog().assets[replaces.key]) {
        finishes_.reset();
    }
    return replaces;
}

void ArchiveDocument::fix(std::string_view rule, Handle object) {
    if (!mend(changeState(), rule, object)) {
        Document::fix(rule, object);
    }
}

} // namespace trestle::totem
