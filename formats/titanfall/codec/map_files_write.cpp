#include "core/sources/folder_source.h"
#include "core/sources/level_saver.h"
#include "formats/titanfall/codec/map_files.h"
#include "formats/titanfall/codec/props.h"

namespace trestle::titanfall {
namespace {

std::map<std::size_t, SharedBytes> newInnerLumps(const MapFiles& opened, const Lumps& lumps,
                                                 ExternalLumps external) {
    const Lumps before = opened.lumps();
    const bool unifies = external == ExternalLumps::None || lumps.version != opened.directory.version;
    std::map<std::size_t, SharedBytes> inner;
    for (std::size_t index = 0; index < lump::count; ++index) {
        // The two copies of a lump can differ, and the game checks the length of the inner one.
        if (lumps[index] != (unifies ? opened.innerLump(index) : before[index])) {
            inner.emplace(index, lumps[index]);
        }
    }
    return inner;
}

std::map<std::size_t, SharedBytes> newExternalLumps(const MapFiles& opened, const Lumps& lumps,
                                                    ExternalLumps external) {
    std::map<std::size_t, SharedBytes> outer;
    for (std::size_t index = 0; index < lump::count; ++index) {
        const bool wasExternal = opened.externalLumps.contains(index);
        // An emptied lump is written too, or the game would fall back on its archive's.
        const bool matters = wasExternal || !lumps[index].empty() || !opened.innerLump(index).empty();
        if (external == ExternalLumps::All ? matters : external == ExternalLumps::AsOpened && wasExternal) {
            outer.emplace(index, lumps[index]);
        }
    }
    return outer;
}

LevelFileState::Content lumpFileContent(const std::map<std::size_t, SharedBytes>& lumpFiles,
                                        std::size_t index) {
    const auto found = lumpFiles.find(index);
    return found == lumpFiles.end() ? std::nullopt : std::optional(std::vector{found->second.view()});
}

LevelFileState::Content contentOfText(const std::optional<SharedBytes>& text) {
    return text ? std::optional(std::vector{text->view()}) : std::nullopt;
}

std::vector<std::string> writeMap(const MapFiles& opened, const Lumps& lumps, const Path& target,
                                  ExternalLumps external, LevelSaver::Purpose purpose,
                                  const std::function<void()>& approve = {}) {
    Directory directory = opened.directory;
    directory.version = lumps.version;
    std::map<std::size_t, SharedBytes> inner = newInnerLumps(opened, lumps, external);
    std::map<std::size_t, SharedBytes> outer = newExternalLumps(opened, lumps, external);

    ContainerImage image = replaceLumps(opened.bsp, directory, inner);
    const std::uint32_t gameLumpOffset = image.directory.lumps[lump::game].offset;
    if (gameLumpOffset != lumps.gameLumpOffset && !lumps[lump::game].empty()) {
        inner[lump::game] = lumps[lump::game];
        // Its length is settled now, and so is its place.
        const std::uint32_t place =
            replaceLumps(opened.bsp, directory, inner).directory.lumps[lump::game].offset;
        inner[lump::game] = SharedBytes(movedGameLump(lumps, place));
        if (outer.contains(lump::game)) {
            outer[lump::game] = inner[lump::game];
        }
        image = replaceLumps(opened.bsp, directory, inner);
    }

    completeInterruptedSave(target);
    const Path map = locationOfMap(target);
    const SiblingFiles siblings(map);
    std::vector<ByteView> pieces;
    std::ranges::transform(image.pieces, std::back_inserter(pieces), &SharedBytes::view);
    std::vector<LevelFileState> files{{map, pieces, std::vector{opened.bsp.view()}}};
    files.front().approve = approve;
    for (std::size_t index = 0; index < lump::count; ++index) {
        // A lump file that another program has added would hide an edit of the inner lump.
        files.push_back(
            {siblings.find(externalLumpPath(map, index)), lumpFileContent(outer, index),
             lumpFileContent(opened.externalLumps, index),
             inner.contains(index) ? LevelFileState::Role::Essential : LevelFileState::Role::Part});
    }
    for (const EntityFile& file : opened.entityFiles) {
        // In place, a file that an earlier save has added must go again with its entities.
        if (file.textToSave() || (purpose != LevelSaver::Purpose::Package && isSameFile(map, opened.path))) {
            files.push_back({siblings.find(entityFilePath(map, file.partition)),
                             contentOfText(file.textToSave()), contentOfText(file.text),
                             LevelFileState::Role::Separate});
        }
    }
    return (opened.saver ? opened.saver : localFiles().saverOf(opened.path))->save(files, purpose);
}

} // namespace

void writeMapFiles(const MapFiles& opened, const Lumps& lumps, const Path& target, ExternalLumps external) {
    writeMap(opened, lumps, target, external,
             external == ExternalLumps::All ? LevelSaver::Purpose::Package : LevelSaver::Purpose::Export);
}

void writeMapFilesIfApproved(const MapFiles& opened, const Lumps& lumps, const Path& target,
                             const std::function<void()>& approve) {
    writeMap(opened, lumps, target, ExternalLumps::None, LevelSaver::Purpose::Export, approve);
}

std::vector<std::string> saveMapFiles(const MapFiles& opened, const Lumps& lumps, const Path& target,
                                      const SaveOptions& options) {
    return writeMap(opened, lumps, target, ExternalLumps::AsOpened, LevelSaver::purposeOf(options));
}

} // namespace trestle::titanfall
