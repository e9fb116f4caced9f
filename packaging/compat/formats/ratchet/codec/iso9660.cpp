#include "formats/ratchet/codec/iso9660.h"

#include "core/sources/iso9660.h"

namespace trestle::ratchet {

bool isIso9660(const File& image) {
    return iso9660::isImage(image);
}

std::int64_t readVolumeSectors(const File& image) {
    return iso9660::readVolumeSectors(image);
}

void writeVolumeSectors(File& image, std::int64_t sectors) {
    iso9660::writeVolumeSectors(image, sectors);
}

void requireWholeVolume(const File& image) {
    iso9660::requireWholeVolume(image);
}

std::vector<IsoRecord> readRootRecords(const File& image) {
    const iso9660::Record root = iso9660::readRoot(image);
    return readFolderRecords(image, {.sector = root.sector, .length = root.length});
}

std::vector<IsoRecord> readFolderRecords(const File& image, const IsoRecord& folder) {
    std::vector<IsoRecord> records;
    for (const iso9660::Record& record :
         iso9660::readFolderRecords(image, {.sector = folder.sector, .length = folder.length})) {
        records.push_back({record.name, record.offset, record.sector, record.length});
    }
    return records;
}

Bytes writeIsoPlace(std::uint64_t sector, std::uint64_t length) {
    return iso9660::writePlace(sector, length);
}

} // namespace trestle::ratchet
