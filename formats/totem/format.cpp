#include "formats/totem/format.h"

#include "core/base/text.h"
#include "core/document/source_format.h"
#include "core/sources/disc_file_writer.h"
#include "core/sources/gamecube_source.h"
#include "formats/totem/codec/limits.h"
#include "formats/totem/document/archive_document.h"
#include "formats/totem/level/file_pair.h"

namespace trestle::totem {
namespace {

Bytes startOf(const File& file, std::uint64_t length) {
    return file.read(0, std::min(file.size(), length), "start");
}

bool isDataFile(const File& file) {
    return file.holds(0, asBytes(archiveSignature));
}

bool isLooseSurface(const File& file) {
    const auto order = looseSurfaceOrder(startOf(file, objectHeaderBytes));
    if (!order || file.size() > maxArchiveBytes) {
        return false;
    }
    // Two bytes are not a signature, so the rest has to make sense too.
    try {
        return !readSurface(startOf(file, maxArchiveBytes), *order).patches.empty();
    } catch (const Error&) {
        return false;
    }
}

/// Throws for a name file whose data file is missing or foreign.
bool isNameFile(const Source& source, const Path& name) {
    if (!hasNameExtension(name)) {
        return false;
    }
    const Path data = dataFileOf(source, name);
    if (source.contains(data) && isDataFile(source.open(data))) {
        return true;
    }
    if (!readNames(asText(startOf(source.open(name), sectorBytes))).byId.empty()) {
        fail("this is only the name file of a TotemTech archive; its data file {} is {}",
             toText(data.filename()),
             source.contains(data) ? "not a TotemTech archive" : "not in the same folder");
    }
    return false;
}

std::unique_ptr<Document> openPair(const Source& source, const Path& dataFile, Progress& progress) {
    source.completeSave(dataFile);
    Bytes data = readAll(source.open(dataFile), maxArchiveBytes);
    std::optional<Bytes> names;
    if (const std::vector<Path> nameFiles = nameFilesOf(source, locationOfPair(source, dataFile));
        !nameFiles.empty()) {
        names = readAll(source.open(nameFiles.front()), maxNameFileBytes);
    }
    return std::make_unique<ArchiveDocument>(
        openArchive(source, dataFile, std::move(data), std::move(names), progress));
}

std::vector<Path> dataFilesOn(const DiscSource& disc) {
    std::vector<Path> names;
    for (const DiscFile& file : disc.files()) {
        if (hasDataExtension(file.name)) {
            names.push_back(file.name);
        }
    }
    return names;
}

/// Null unless it is a GameCube image, or an ISO with a data file.
std::shared_ptr<const DiscSource> totemDisc(const File& file) {
    std::shared_ptr<const DiscSource> disc = isDiscImage(file) ? openDisc(file.path()) : nullptr;
    if (!disc || (!isGameCubeImage(file) && dataFilesOn(*disc).empty())) {
        return nullptr;
    }
    disc->requireNoOverlap();
    return disc;
}

/// Closes the file again, since Windows replaces none that is open.
bool isImageAt(const Path& path) {
    return isDiscImage(File(path));
}

class TotemFormat final : public SourceFormat {
public:
    bool accepts(const Source& source, const Path& name) const override {
        const File file = source.open(name);
        if (source.isOnDisk() && totemDisc(file)) {
            return true;
        }
        if (isDataFile(file) || isNameFile(source, name) || isLooseSurface(file)) {
            return true;
        }
        if (hasDataExtension(file.path())) {
            fail("this {} file is not a TotemTech archive, which starts with \"{}\"; other games use the "
                 "extension too",
                 toText(file.path().extension()), archiveSignature);
        }
        // So that a damaged one is told where it is damaged.
        return extensionOf(file.path()) == ".tsurface";
    }

    std::unique_ptr<Document> openFrom(const Source& source, const Path& name, std::optional<int> /*level*/,
                                       Progress& progress) const override {
        // Not kept open: openPair() may have to finish a save that replaces it.
        if (isDataFile(source.open(name))) {
            return openPair(source, name, progress);
        }
        if (isDiscImage(source.open(name))) {
            fail("this is a disc image; open one of the archives in it");
        }
        if (isNameFile(source, name)) {
            const Path dataFile = dataFileOf(source, name);
            return namingFile(source.pathOf(dataFile), [&] { return openPair(source, dataFile, progress); });
        }
        return std::make_unique<ArchiveDocument>(
            openLooseSurface(source, name, readAll(source.open(name), maxArchiveBytes)));
    }

    Path mainFile(const Path& path) const override { return dataFileOf(path); }
    std::vector<Path> siblings(const Path& path) const override {
        return nameFilesOf(localFiles(), locationOfPair(localFiles(), path));
    }

    std::shared_ptr<const Source> archive(const File& file) const override { return totemDisc(file); }

    std::vector<Path> levelsIn(const Source& archive) const override {
        return dataFilesOn(static_cast<const DiscSource&>(archive));
    }

    bool canRestore(const Path& path) const override {
        return isImageAt(path) ? canRestoreDiscFiles(path) : Format::canRestore(path);
    }

    void restore(const Path& path) const override {
        isImageAt(path) ? restoreDiscFiles(path) : Format::restore(path);
    }

    OriginalFile original(const Path& path) const override {
        return isImageAt(path) ? originalOfDiscFiles(path) : Format::original(path);
    }

    Path backupPath(const Path& path) const override {
        return isImageAt(path) ? discBackupPath(path) : Format::backupPath(path);
    }
};

} // namespace

const Format& format() {
    static const TotemFormat instance;
    return instance;
}

} // namespace trestle::totem
