#include "formats/totem/level/saving.h"

#include "core/sources/folder_source.h"
#include "core/sources/level_saver.h"
#include "formats/totem/level/file_pair.h"

#include <list>

namespace trestle::totem {
namespace {

std::vector<std::string> namesToAdd(const OpenedArchive& opened) {
    std::vector<std::string> names;
    std::set<std::string_view> seen;
    for (const auto& [file, own] : opened.addedNames) {
        std::ranges::copy_if(own, std::back_inserter(names),
                             [&](const std::string& name) { return seen.insert(name).second; });
    }
    return names;
}

void writeFiles(const OpenedArchive& opened, const Path& target, ByteView data, const SaveOptions& options,
                std::vector<std::string>& warnings) {
    const Path dataFile = opened.loose ? resolved(target) : locationOfPair(localFiles(), target);
    std::vector<LevelFileState> files{{dataFile, std::vector{data}, std::vector{ByteView(*opened.bytes)}}};
    std::string text;
    if (opened.nameFile) {
        text = withNames(asText(*opened.nameFile), namesToAdd(opened));
        files.push_back({nameFileOf(dataFile, opened.archive.order), std::vector{asBytes(text)},
                         std::vector{ByteView(*opened.nameFile)}, LevelFileState::Role::Part});
    }
    for (std::size_t file = 0; file < std::min(files.size(), opened.namesInSource.size()); ++file) {
        files[file].nameInSource = opened.namesInSource[file];
    }
    const auto saver = opened.saver ? opened.saver : localFiles().saverOf(opened.path);
    std::ranges::move(saver->save(files, LevelSaver::purposeOf(options)), std::back_inserter(warnings));
}

} // namespace

Report saveLevel(const LevelState& state, const Payloads& payloads, const Path& target,
                 const SaveOptions& options, Progress& progress) {
    const OpenedArchive& opened = state.opened();
    std::map<FileIndex, ByteView> changed = payloads.changed;
    std::list<Bytes> rebuilt;
    for (FileIndex file = 0; options.rebuild && file < state.fileCount(); ++file) {
        if (!state.asset(file).damage.empty()) {
            continue;
        }
        if (auto again =
                reencode(opened.archive.entries[file].type, payloads.of(state, file), state.order())) {
            changed[file] = rebuilt.emplace_back(std::move(*again));
        }
    }
    std::vector<std::string> warnings;
    std::vector<std::string> moved;
    warnings.reserve(payloads.warnings.size());
    for (const auto& [file, warning] : payloads.warnings) {
        warnings.push_back(fmt::format("{}: {}", opened.keys[file], warning));
    }
    progress.report(0.5);
    if (opened.loose) {
        const ByteView payload = changed.contains(0) ? changed[0] : ByteView(*opened.bytes);
        if (looseSurfaceOrder(payload) != state.order()) {
            throw Error("SURFACE", objectClassOffset, "its new payload has the header of another type");
        }
        writeFiles(opened, target, payload, options, warnings);
    } else {
        const WrittenArchive written = writeArchive(*opened.bytes, opened.archive, changed, opened.removed);
        for (const std::size_t file : written.moved) {
            moved.push_back(opened.keys[file]);
        }
        if (written.chunkSize != opened.archive.chunkSize) {
            warnings.push_back(fmt::format("The chunk size increased from {} to {} bytes, which costs the "
                                           "console that much more memory while it loads",
                                           opened.archive.chunkSize, written.chunkSize));
        }
        if (hasDataExtension(dataFileOf(target)) && likelyOrderOf(dataFileOf(target)) != state.order()) {
            warnings.push_back(
                fmt::format("This archive is for the {}, but its file name is for the other console",
                            state.order() == gameCubeOrder ? "GameCube" : "PS2"));
        }
        progress.report(0.7);
        writeFiles(opened, dataFileOf(target), written.bytes, options, warnings);
    }
    Report report = reportOfWarnings(std::move(warnings));
    if (!moved.empty()) {
        report.sections.push_back({"moved", "Moved to a chunk with room", std::move(moved)});
    }
    return report;
}

} // namespace trestle::totem
