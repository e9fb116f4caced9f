#include "formats/ratchet/codec/iso9660.h"

#include "formats/ratchet/codec/range.h"

namespace trestle::ratchet {
namespace {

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
                    fmt::format("the disc has {} bytes, but the image ends after {}: it is cut off", needed,
                                image.size()));
    }
}

void writeVolumeSectors(File& image, std::int64_t sectors) {
    Bytes field;
    append<std::uint32_t>(field, sectors);
    append<std::uint32_t>(field, sectors, std::endian::big);
    image.write(volumeSizeOffset, field);
}

std::vector<std::string> readRootFileNames(const File& image) {
    constexpr std::uint64_t rootRecord = 0x809C;
    constexpr std::uint64_t maxDirectoryBytes = 1 << 16;
    constexpr std::size_t nameOffset = 33;
    const std::uint64_t start = std::min(readVolumeWord(image, rootRecord + 2) * sectorSize, image.size());
    const Bytes directory = image.read(
        start, std::min({readVolumeWord(image, rootRecord + 10), maxDirectoryBytes, image.size() - start}),
        "root directory");
    std::vector<std::string> names;
    for (std::size_t offset = 0; offset + nameOffset < directory.size();) {
        const std::string_view name =
            asText(directory).substr(offset + nameOffset, directory[offset + nameOffset - 1]);
        const std::size_t length = directory[offset];
        // The names of one byte are those of the directory itself and its parent.
        if (length > nameOffset && name.size() > 1) {
            names.emplace_back(name.substr(0, name.find(';')));
        }
        offset = length > nameOffset ? offset + length : roundUp(offset + 1, sectorSize);
    }
    return names;
}

} // namespace trestle::ratchet
