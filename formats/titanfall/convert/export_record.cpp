#include "formats/titanfall/convert/export_record.h"

#include "core/io/file_checksum.h"

namespace trestle::titanfall {
namespace {

std::vector<Path> bspAndLumpFiles(const Path& map) {
    std::vector<Path> files = externalLumpsOf(map);
    files.insert(files.begin(), map);
    return files;
}

} // namespace

ExportRecord::ExportRecord(const Path& modFolder)
    : path_(withSuffix(resolved(modFolder / "mod.json").parent_path(), ".trestle-export")),
      list_(fileExists(path_) ? readFileList(path_) : FileList()) {}

bool ExportRecord::hasChanged(const Path& file) const {
    const auto known = list_.fileChecksums.find(file.filename());
    return known == list_.fileChecksums.end() || std::ranges::count(known->second, checksumOfFile(file)) == 0;
}

void ExportRecord::requireUnchanged(const Path& map) const {
    if (!knows(map) || !fileExists(map)) {
        return;
    }
    for (const Path& file : bspAndLumpFiles(map)) {
        if (hasChanged(file)) {
            throw Error("was changed in the mod after the last export, so nothing was written; export to "
                        "another folder, or delete the mod's .bsp to replace the map")
                .inFile(file);
        }
    }
}

void ExportRecord::update(const MapFiles& opened, const Path& map) {
    for (const Path& file : fileExists(map) ? bspAndLumpFiles(map) : std::vector<Path>()) {
        list_.fileChecksums[file.filename()] = {checksumOfFile(file)};
    }
    // The map's own text, so that an .ent file which was edited in the mod still counts as edited.
    for (const EntityFile& file : opened.entityFiles) {
        if (const std::optional<SharedBytes>& text = file.textToSave()) {
            list_.fileChecksums[entityFilePath(map, file.partition).filename()] = {checksum(text->view())};
        }
    }
    writeFileList(path_, list_);
}

} // namespace trestle::titanfall
