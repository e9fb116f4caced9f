#include "core/sources/folder_source.h"

#include "core/io/file_content.h"
#include "core/sources/folder_saver.h"

namespace trestle {

std::vector<Path> FolderSource::list(const Path& folder) const {
    std::vector<Path> names = filesIn(pathOf(folder));
    std::erase_if(names, [](const Path& path) { return savedContentOf(path).empty(); });
    for (Path& name : names) {
        name = folder / name.filename();
    }
    return names;
}

std::optional<Source::Entry> FolderSource::entry(const Path& name) const {
    const Path path = savedContentOf(pathOf(name));
    const FileSort sort = sortOfFile(path);
    return sort != FileSort::Missing ? std::optional(Entry{sort == FileSort::Folder, stampOf(path).size})
                                     : std::nullopt;
}

File FolderSource::open(const Path& name) const {
    const Path path = pathOf(name);
    if (const Path content = savedContentOf(path); content != path && !content.empty()) {
        const auto staged = std::make_shared<const File>(content);
        return {path, std::make_shared<const FileSlice>(staged, 0, staged->size())};
    }
    return File(path);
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
