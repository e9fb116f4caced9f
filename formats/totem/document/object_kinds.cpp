#include "formats/totem/document/object_kinds.h"

#include "formats/totem/view/level_scene.h"

namespace trestle::totem {
namespace {

bool isObjectOf(const LevelState& state, Handle object) {
    if (object.key >= state.fileCount() || state.opened().removed.contains(object.key)) {
        return false;
    }
    if (object.kind == bitmapKind) {
        return state.asset(object.key).as<Bitmap>() != nullptr;
    }
    return object.kind == fileKind ? !state.opened().isImplied(object.key)
                                   : handleOf(state, object.key) == object;
}

Keys changedFiles(const LevelState& state, const LevelState& before, std::uint32_t kind) {
    Keys files;
    const std::size_t count = std::max(state.fileCount(), before.fileCount());
    for (FileIndex file = 0; &state.catalog() != &before.catalog() && file < count; ++file) {
        const bool is = isObjectOf(state, {fileKind, file});
        if (is != isObjectOf(before, {fileKind, file})) {
            // Only nodes come and go.
            if (kind == nodeKind) {
                files.push_back(file);
            }
        } else if (is && (state.catalog().assets[file] != before.catalog().assets[file] ||
                          state.opened().keys[file] != before.opened().keys[file])) {
            const bool isOwn =
                handleOf(state, file) == handleOf(before, file) && handleOf(state, file).kind != fileKind;
            const bool isEdit = state.asset(file).isEdited || before.asset(file).isEdited;
            // One that could be read in only one of the two comes and goes with its file.
            if (kind == fileKind ? !(isOwn && isEdit) : isOwn && handleOf(state, file).kind == kind) {
                files.push_back(file);
            }
        }
    }
    for (const std::size_t row : kind != fileKind ? state.differences(before) : std::vector<std::size_t>()) {
        if (const Handle object{kind, static_cast<FileIndex>(row)};
            isObjectOf(state, object) && isObjectOf(before, object)) {
            files.push_back(object.key);
        }
    }
    sortDistinct(files);
    return files;
}

} // namespace

const KindList& archiveKindList() {
    using namespace kinds;
    static const KindList list = [] {
        KindList made({nodes(), surfaces(), points(), patches(), grips(), faces(), files(), bitmaps()});
        made.descriptions = withPathSeparator('>', made.descriptions);
        return made;
    }();
    return list;
}

KeyScheme fileKeys(std::uint32_t kind) {
    KeyScheme keys = countedKeys([](const LevelState& state) { return state.fileCount(); },
                                 [kind](const LevelState& state, FileIndex file) {
                                     return isObjectOf(state, {kind, file});
                                 });
    keys.changed = [kind](const LevelState& state, const LevelState& before) {
        return changedFiles(state, before, kind);
    };
    keys.text = [](const LevelState& state, FileIndex file) { return state.opened().keys[file]; };
    keys.find = [](const LevelState& state, std::string_view key) { return state.opened().findKey(key); };
    return keys;
}

std::optional<Node> curvedNodeOf(const ArchiveDocument& archive, Handle object, int steps) {
    return archive.state().isSurface(object.key)
               ? std::optional(wholeSurfaceNode(archive.state(), object.key, steps, archive.finishes()))
               : std::nullopt;
}

} // namespace trestle::totem
