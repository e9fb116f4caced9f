#include "core/sources/iso_source.h"

#include "core/base/text.h"
#include "core/sources/disc_sectors.h"
#include "core/sources/iso9660.h"

#include <set>

namespace trestle {
namespace {

constexpr std::uint64_t maxIsoDirectoryBytes = 16 << 20;

} // namespace

IsoSource::IsoSource(const Path& image) : DiscSource(image) {
    namingFile(image, [&] {
        if (!iso9660::isImage(DiscSource::image())) {
            throw Error("volume descriptor", iso9660::descriptorSector * discSectorSize,
                        "this is not an ISO 9660 disc image");
        }
        iso9660::requireWholeVolume(DiscSource::image());
        readFolders();
    });
}

void IsoSource::readFolders() {
    std::vector<std::pair<Path, iso9660::Record>> unread{{Path(), iso9660::readRoot(image())}};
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
             iso9660::parseDirectory(image().read(start, folder.length, "directory"), start)) {
            // A name without an extension is stored with its dot.
            if (record.name.ends_with('.')) {
                record.name.pop_back();
            }
            const Path name = path / stepOf(record.name);
            if (record.isFolder) {
                add(name, {.isFolder = true}, 0);
                unread.emplace_back(name, record);
            } else {
                addFile({name,
                         {record.sector * discSectorSize, record.length},
                         static_cast<std::uint64_t>(record.offset + iso9660::placeOffset),
                         record.isContiguous});
            }
        }
    }
}

Bytes IsoSource::entryFor(const DiscExtent& extent) const {
    return iso9660::writePlace(extent.start / discSectorSize, extent.length);
}

std::vector<DiscExtent> IsoSource::reservedExtents(std::uint64_t originalLength) const {
    // What no directory lists may still be in use, by UDF or by a game that reads sectors.
    return {{0, originalLength}};
}

std::uint64_t IsoSource::alignment() const {
    return discSectorSize;
}

std::uint64_t IsoSource::capacity() const {
    constexpr std::uint64_t dualLayerSectors = 4'171'712;
    return dualLayerSectors * discSectorSize;
}

std::uint32_t IsoSource::identity() const {
    return checksum(iso9660::readFixedDescriptor(image()));
}

} // namespace trestle
