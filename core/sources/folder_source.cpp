#include "core/sources/folder_source.h"

#include "core/sources/folder_saver.h"

namespace trestle {

std::vector<Path> FolderSource::list(const Path& folder) const {
    std::vector<Path> names = filesIn(pathOf(folder));
    for (Path& name : names) {
        name = folder / name.filename();
    }
    return names;
}

std::optional<Source::Entry> FolderSource::entry(const Path& name) const {
    const Path path = pathOf(name);
    if (!fileExists(path)) {
        return std::nullopt;
    }
    std::error_code ignored;
    return Entry{std::filesystem::is_directory(path, ignored), stampOf(path).size};
}

std::shared_ptr<LevelSaver> FolderSource::saverOf(const Path& mainFile) const {
    return std::make_shared<FolderSaver>(pathOf(mainFile));
}

Path FolderSource::locate(const Path& mainFile, const SiblingLister& siblingsOf) const {
    return levelLocation(pathOf(mainFile), siblingsOf);
}

void FolderSource::completeSave(const Path& mainFile) const {
    completeInterruptedSave(pathOf(mainFile));
}

const Source& localFiles() {
    static const FolderSource source{Path()};
    return source;
}

} // namespace trestle
