#include "core/sources/iso_source.h"

#include "core/base/text.h"
#include "core/io/file_content.h"
#include "core/sources/disc_sectors.h"

#include <set>

namespace trestle {
namespace {

constexpr std::uint64_t maxIsoDirectoryBytes = 16 << 20;

} // namespace

IsoSource::IsoSource(const Path& image) : PackedSource(image), image_(std::make_shared<const File>(image)) {
    namingFile(image, [&] {
        if (!iso9660::isImage(*image_)) {
            throw Error("volume descriptor", iso9660::descriptorSector * discSectorSize,
                        "this is not an ISO 9660 disc image");
        }
        iso9660::requireWholeVolume(*image_);
        readFolders();
    });
}

void IsoSource::readFolders() {
    std::vector<std::pair<Path, iso9660::Record>> unread{{Path(), iso9660::readRoot(*image_)}};
    std::set<std::uint64_t> seen;
    std::uint64_t total = 0;
    while (!unread.empty()) {
        const auto [path, folder] = std::move(unread.back());
        unread.pop_back();
        if (!seen.insert(folder.sector).second) {
            throw Error(
                "directory record", folder.offset,
                fmt::format("the folder {} points to another folder's directory: the image is damaged",
                            toText(path)));
        }
        total += folder.length;
        if (total > maxIsoDirectoryBytes) {
            throw Error("directory record", folder.offset,
                        fmt::format("the directories exceed the limit of {} bytes", maxIsoDirectoryBytes));
        }
        const std::uint64_t start = folder.sector * discSectorSize;
        for (iso9660::Record& record :
             iso9660::parseDirectory(image_->read(start, folder.length, "directory"), start)) {
            // A name without an extension is stored with its dot.
            if (record.name.ends_with('.')) {
                record.name.pop_back();
            }
            const Path name = path / toPath(record.name);
            add(name, {record.isFolder, record.isFolder ? 0 : record.length}, records_.size());
            if (record.isFolder) {
                unread.emplace_back(name, record);
            }
            records_.push_back(std::move(record));
        }
    }
}

std::shared_ptr<const FileContent> IsoSource::content(std::size_t index) const {
    const iso9660::Record& record = records_[index];
    const std::uint64_t start = record.sector * discSectorSize;
    if (!record.isContiguous) {
        throw Error("directory record", record.offset,
                    "the file is not stored in one piece, which is not supported; copy it out of the image");
    }
    if (record.length > 0 && start + record.length > image_->size()) {
        throw Error("directory record", record.offset,
                    fmt::format("the file ends at 0x{:X}, past the end of the image: the image is damaged",
                                start + record.length));
    }
    // An empty file can name any sector.
    return std::make_shared<const FileSlice>(image_, record.length > 0 ? start : 0, record.length);
}

} // namespace trestle
