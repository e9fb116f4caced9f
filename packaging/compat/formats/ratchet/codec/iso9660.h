#pragma once

#include "core/io/file.h"

// The little of ISO 9660 that a disc needs, whose levels lie outside the file system.
namespace trestle::ratchet {

constexpr std::int64_t volumeDescriptorSector = 16;
/// The sector count, little-endian and then big-endian.
constexpr std::int64_t volumeSizeOffset = 0x8050;

bool isIso9660(const File& image);

std::int64_t readVolumeSectors(const File& image);
void writeVolumeSectors(File& image, std::int64_t sectors);
/// Refuses an image that is shorter than its volume.
void requireWholeVolume(const File& image);

struct IsoRecord {
    /// Without its ";1".
    std::string name;
    /// Of the record itself, in the image.
    std::int64_t offset = 0;
    std::uint64_t sector = 0;
    std::uint64_t length = 0;
};

/// These give what they can of a damaged directory.
std::vector<IsoRecord> readRootRecords(const File& image);
std::vector<IsoRecord> readFolderRecords(const File& image, const IsoRecord& folder);

/// What a record holds from isoPlaceOffset on.
Bytes writeIsoPlace(std::uint64_t sector, std::uint64_t length);
constexpr std::int64_t isoPlaceOffset = 2;

} // namespace trestle::ratchet
