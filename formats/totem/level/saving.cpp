#include "formats/totem/level/saving.h"

#include "core/io/safe_save.h"
#include "formats/totem/level/file_pair.h"

#include <list>

namespace trestle::totem {
namespace {

bool holdsExactly(const Path& path, ByteView bytes) {
    return fileExists(path) && stampOf(path).size == bytes.size() && File(path).holds(0, bytes);
}

void writeFiles(const OpenedArchive& opened, const Path& dataFile, ByteView data) {
    std::vector<FileChange> changes{{dataFile, {data}}};
    if (opened.nameFile) {
        const Path nameFile = nameFileOf(dataFile, opened.archive.order);
        if (!holdsExactly(nameFile, *opened.nameFile)) {
            changes.push_back({nameFile, {*opened.nameFile}});
        }
    }
    // The user has named only one file of the pair that is replaced.
    const bool replacesNames = changes.size() > 1 && fileExists(dataFile) && fileExists(changes.back().path);
    saveFiles(changes,
              isSameFile(opened.path, dataFile) || replacesNames ? KeepOriginal::Yes : KeepOriginal::No);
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
        writeFiles(opened, target, payload);
    } else {
        const WrittenArchive written = writeArchive(*opened.bytes, opened.archive, changed);
        for (const std::size_t file : written.moved) {
            moved.push_back(opened.keys[file]);
        }
        if (written.chunkSize != opened.archive.chunkSize) {
            warnings.push_back(fmt::format("The chunk size rose from {} to {} bytes, which costs the console "
                                           "that much more memory while it loads",
                                           opened.archive.chunkSize, written.chunkSize));
        }
        if (hasDataExtension(dataFileOf(target)) && likelyOrderOf(dataFileOf(target)) != state.order()) {
            warnings.push_back(
                fmt::format("This archive is for the {}, but the name is one of the other console's",
                            state.order() == gameCubeOrder ? "GameCube" : "PS2"));
        }
        progress.report(0.7);
        writeFiles(opened, dataFileOf(target), written.bytes);
    }
    Report report = reportOfWarnings(std::move(warnings));
    if (!moved.empty()) {
        report.sections.push_back({"moved", "Moved to a chunk with room", std::move(moved)});
    }
    return report;
}

} // namespace trestle::totem
