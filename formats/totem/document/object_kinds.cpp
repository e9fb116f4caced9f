#include "formats/totem/document/object_kinds.h"

#include "formats/totem/view/level_scene.h"

namespace trestle::totem {
namespace {

bool isObjectOf(const LevelState& state, Handle object) {
    return object.kind == fileKind ? !state.opened().isImplied(object.key)
                                   : handleOf(state, object.key) == object;
}

Keys changedFiles(const LevelState& state, const LevelState& before, std::uint32_t kind) {
    Keys files;
    for (FileIndex file = 0; &state.catalog() != &before.catalog() && file < state.fileCount(); ++file) {
        if (state.catalog().assets[file] != before.catalog().assets[file]) {
            files.push_back(file);
        }
    }
    if (kind != fileKind) {
        std::ranges::copy(state.differences(before), std::back_inserter(files));
        sortDistinct(files);
        // One that could be read in only one of the two comes and goes with its file.
        std::erase_if(files, [&](FileIndex file) {
            return !isObjectOf(state, {kind, file}) || !isObjectOf(before, {kind, file});
        });
    }
    return files;
}

} // namespace

const KindList& archiveKindList() {
    using namespace kinds;
    static const KindList list = [] {
        KindList made({nodes(), surfaces(), points(), patches(), grips(), faces(), files()});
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
