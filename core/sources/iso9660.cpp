#include "core/sources/iso9660.h"

#include "core/sources/disc_sectors.h"

namespace trestle::iso9660 {
namespace {

void appendBothWays(Bytes& bytes, std::uint64_t number) {
    append<std::uint32_t>(bytes, number);
    append<std::uint32_t>(bytes, number, std::endian::big);
}

std::uint64_t readVolumeWord(const File& image, std::uint64_t offset) {
    return loadUnchecked<std::uint32_t>(image.read(offset, 4, "volume descriptor").data());
}

} // namespace

bool isImage(const File& image) {
    return image.holds(descriptorSector * discSectorSize, asBytes("\001CD001"));
}

std::int64_t readVolumeSectors(const File& image) {
    return static_cast<std::int64_t>(readVolumeWord(image, volumeSizeOffset));
}

void requireWholeVolume(const File& image) {
    if (const std::uint64_t needed = readVolumeSectors(image) * discSectorSize; needed > image.size()) {
        throw Error("volume size", volumeSizeOffset,
                    fmt::format("the disc has {} bytes, but the image ends after {}: it is truncated", needed,
                                image.size()));
    }
}

void writeVolumeSectors(File& image, std::int64_t sectors) {
    Bytes field;
    appendBothWays(field, sectors);
    image.write(volumeSizeOffset, field);
}

Bytes readFixedDescriptor(const File& image) {
    constexpr std::int64_t behindSize = volumeSizeOffset + 8;
    return image.read(behindSize, roundUp(behindSize, discSectorSize) - behindSize, "volume descriptor");
}

Record readRoot(const File& image) {
    constexpr std::uint64_t rootRecord = 0x809C;
    return {.offset = rootRecord,
            .sector = readVolumeWord(image, rootRecord + 2),
            .length = readVolumeWord(image, rootRecord + 10),
            .isFolder = true};
}

std::vector<Record> readRootRecords(const File& image) {
    return readFolderRecords(image, readRoot(image));
}

std::vector<Record> readFolderRecords(const File& image, const Record& folder) {
    constexpr std::uint64_t maxDirectoryBytes = 1 << 16;
    const std::uint64_t start = std::min(folder.sector * discSectorSize, image.size());
    return parseDirectory(
        image.read(start, std::min({folder.length, maxDirectoryBytes, image.size() - start}), "directory"),
        start);
}

std::vector<Record> parseDirectory(ByteView directory, std::uint64_t start) {
    constexpr std::size_t nameOffset = 33;
    constexpr std::uint8_t folderFlag = 0x02;
    constexpr std::uint8_t continuedFlag = 0x80;
    std::vector<Record> records;
    for (std::size_t offset = 0; offset + nameOffset < directory.size();) {
        const std::string_view name =
            asText(directory).substr(offset + nameOffset, directory[offset + nameOffset - 1]);
        const std::size_t length = directory[offset];
        // The names 0 and 1 are those of the directory itself and its parent.
        if (length > nameOffset && directory[offset + nameOffset] > 1) {
            const std::uint8_t flags = directory[offset + 25];
            const bool hasAttributes = directory[offset + 1] != 0;
            const bool isInterleaved = directory[offset + 26] != 0;
            records.push_back(
                {std::string(name.substr(0, name.find(';'))), static_cast<std::int64_t>(start + offset),
                 loadUnchecked<std::uint32_t>(&directory[offset + 2]),
                 loadUnchecked<std::uint32_t>(&directory[offset + 10]), (flags & folderFlag) != 0,
                 (flags & continuedFlag) == 0 && !hasAttributes && !isInterleaved});
        }
        offset = length > nameOffset ? offset + length : roundUp(offset + 1, discSectorSize);
    }
    return records;
}

Bytes writePlace(std::uint64_t sector, std::uint64_t length) {
    Bytes bytes;
    appendBothWays(bytes, sector);
    appendBothWays(bytes, length);
    return bytes;
}

} // namespace trestle::iso9660
