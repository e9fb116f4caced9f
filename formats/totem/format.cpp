#include "formats/totem/format.h"

#include "core/base/text.h"
#include "core/io/safe_save.h"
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
bool isNameFile(const File& file) {
    if (!hasNameExtension(file.path())) {
        return false;
    }
    const Path data = dataFileOf(file.path());
    if (fileExists(data) && isDataFile(File(data))) {
        return true;
    }
    if (!readNames(asText(startOf(file, sectorBytes))).byId.empty()) {
        fail("this is only the name file of a TotemTech archive; its data file {} is {}",
             toText(data.filename()),
             fileExists(data) ? "not a TotemTech archive" : "not in the same folder");
    }
    return false;
}

std::unique_ptr<Document> openPair(const Path& dataFile, Progress& progress) {
    completeInterruptedSave(dataFile);
    Bytes data = readFile(dataFile, maxArchiveBytes);
    std::optional<Bytes> names;
    if (const std::vector<Path> nameFiles = nameFilesOf(locationOfPair(dataFile)); !nameFiles.empty()) {
        names = readFile(nameFiles.front(), maxNameFileBytes);
    }
    return std::make_unique<ArchiveDocument>(
        openArchive(dataFile, std::move(data), std::move(names), progress));
}

class TotemFormat final : public Format {
public:
    bool recognises(const File& file) const override {
        if (isDataFile(file) || isNameFile(file) || isLooseSurface(file)) {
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

    std::unique_ptr<Document> open(const File& file, std::optional<int> /*level*/,
                                   Progress& progress) const override {
        if (isDataFile(file)) {
            return openPair(file.path(), progress);
        }
        if (isNameFile(file)) {
            const Path dataFile = dataFileOf(file.path());
            return namingFile(dataFile, [&] { return openPair(dataFile, progress); });
        }
        return std::make_unique<ArchiveDocument>(
            openLooseSurface(file.path(), readFile(file.path(), maxArchiveBytes)));
    }

    Path mainFile(const Path& path) const override { return dataFileOf(path); }
    std::vector<Path> siblings(const Path& path) const override { return nameFilesOf(locationOfPair(path)); }
};

} // namespace

const Format& format() {
    static const TotemFormat instance;
    return instance;
}

} // namespace trestle::totem
