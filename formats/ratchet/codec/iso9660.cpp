#include "formats/ratchet/codec/iso9660.h"

#include "formats/ratchet/codec/range.h"

namespace trestle::ratchet {
namespace {

void appendBothWays(Bytes& bytes, std::uint64_t number) {
    append<std::uint32_t>(bytes, number);
    append<std::uint32_t>(bytes, number, std::endian::big);
}

std::uint64_t readVolumeWord(const File& image, std::uint64_t offset) {
    return loadUnchecked<std::uint32_t>(image.read(offset, 4, "volume descriptor").data());
}

} // namespace

bool isIso9660(const File& image) {
    return image.holds(volumeDescriptorSector * sectorSize, asBytes("\001CD001"));
}

std::int64_t readVolumeSectors(const File& image) {
    return static_cast<std::int64_t>(readVolumeWord(image, volumeSizeOffset));
}

void requireWholeVolume(const File& image) {
    if (const std::uint64_t needed = readVolumeSectors(image) * sectorSize; needed > image.size()) {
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

std::vector<IsoRecord> readRootRecords(const File& image) {
    constexpr std::uint64_t rootRecord = 0x809C;
    return readFolderRecords(image, {.sector = readVolumeWord(image, rootRecord + 2),
                                     .length = readVolumeWord(image, rootRecord + 10)});
}

std::vector<IsoRecord> readFolderRecords(const File& image, const IsoRecord& folder) {
    constexpr std::uint64_t maxDirectoryBytes = 1 << 16;
    constexpr std::size_t nameOffset = 33;
    const std::uint64_t start = std::min(folder.sector * sectorSize, image.size());
    const Bytes directory =
        image.read(start, std::min({folder.length, maxDirectoryBytes, image.size() - start}), "directory");
    std::vector<IsoRecord> records;
    for (std::size_t offset = 0; offset + nameOffset < directory.size();) {
        const std::string_view name =
            asText(directory).substr(offset + nameOffset, directory[offset + nameOffset - 1]);
        const std::size_t length = directory[offset];
        // The names 0 and 1 are those of the directory itself and its parent.
        if (length > nameOffset && directory[offset + nameOffset] > 1) {
            records.push_back({std::string(name.substr(0, name.find(';'))),
                               static_cast<std::int64_t>(start + offset),
                               loadUnchecked<std::uint32_t>(&directory[offset + 2]),
                               loadUnchecked<std::uint32_t>(&directory[offset + 10])});
        }
        offset = length > nameOffset ? offset + length : roundUp(offset + 1, sectorSize);
    }
    return records;
}

Bytes writeIsoPlace(std::uint64_t sector, std::uint64_t length) {
    Bytes bytes;
    appendBothWays(bytes, sector);
    appendBothWays(bytes, length);
    return bytes;
}

} // namespace trestle::ratchet
