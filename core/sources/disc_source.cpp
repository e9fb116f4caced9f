#include "core/sources/disc_source.h"

#include "core/base/text.h"
#include "core/document/format.h"
#include "core/io/file_content.h"
#include "core/sources/disc_file_saver.h"
#include "core/sources/gamecube_source.h"
#include "core/sources/iso9660.h"
#include "core/sources/iso_source.h"

#include <QByteArray>

namespace trestle {

DiscSource::DiscSource(const Path& image)
    : PackedSource(image), image_(std::make_shared<const File>(image)) {}

std::size_t DiscSource::indexOf(const Path& name) const {
    const auto found = std::ranges::find(files_, name.lexically_normal(), &DiscFile::name);
    if (found == files_.end()) {
        throw Error(fmt::format("the disc has no file {}", toText(name))).inFile(image_->path());
    }
    return found - files_.begin();
}

void DiscSource::requireNoOverlap() const {
    std::vector<const DiscFile*> sorted;
    for (const DiscFile& file : files_) {
        if (file.extent.length > 0) {
            sorted.push_back(&file);
        }
    }
    std::ranges::sort(sorted, {}, [](const DiscFile* file) { return file->extent.start; });
    const auto first = std::ranges::adjacent_find(sorted, [](const DiscFile* one, const DiscFile* next) {
        return one->extent != next->extent && one->extent.overlaps(next->extent);
    });
    if (first != sorted.end()) {
        throw Error("file table", first[1]->entryOffset,
                    fmt::format("{} and {} overlap at 0x{:X}: the image is damaged", toText(first[0]->name),
                                toText(first[1]->name), first[1]->extent.start))
            .inFile(image_->path());
    }
}

std::shared_ptr<LevelSaver> DiscSource::saverOf(const Path& /*mainFile*/) const {
    return std::make_shared<DiscFileSaver>(image_->path());
}

void DiscSource::addFile(DiscFile file) {
    add(file.name, {false, file.extent.length}, files_.size());
    files_.push_back(std::move(file));
}

Path DiscSource::stepOf(std::string_view stored) {
    return toPath(QByteArray(stored.data(), std::ssize(stored))
                      .toPercentEncoding(" !\"#$%&'()*+,;<=>?@[]^`{|}")
                      .toStdString());
}

std::shared_ptr<const FileContent> DiscSource::content(std::size_t index) const {
    const DiscFile& file = files_[index];
    if (!file.isContiguous) {
        throw Error("directory record", file.entryOffset - iso9660::placeOffset,
                    "the file is not stored in one piece, which is not supported; copy it out of the image");
    }
    if (file.extent.length > 0 && file.extent.end() > image_->size()) {
        throw Error("directory record", file.entryOffset - iso9660::placeOffset,
                    fmt::format("the file ends at 0x{:X}, past the end of the image: the image is damaged",
                                file.extent.end()));
    }
    // An empty file can name any place.
    return std::make_shared<const FileSlice>(image_, file.extent.length > 0 ? file.extent.start : 0,
                                             file.extent.length);
}

bool isDiscImage(const File& file) {
    return isGameCubeImage(file) || iso9660::isImage(file);
}

std::shared_ptr<const DiscSource> openDisc(const Path& image) {
    if (isGameCubeImage(File(image))) {
        return std::make_shared<const GameCubeSource>(image);
    }
    return std::make_shared<const IsoSource>(image);
}

std::optional<Path> discHolding(const Path& path) {
    const std::optional<PackedPath> packed = splitPackedPath(path);
    return packed && isDiscImage(File(packed->archive)) ? std::optional(packed->archive) : std::nullopt;
}

} // namespace trestle
