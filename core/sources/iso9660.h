#pragma once

#include "core/io/file.h"

// The volume descriptor and the directory records of ISO 9660.
namespace trestle::iso9660 {

constexpr std::int64_t descriptorSector = 16;
/// The sector count, little-endian and then big-endian.
constexpr std::int64_t volumeSizeOffset = 0x8050;

bool isImage(const File& image);

std::int64_t readVolumeSectors(const File& image);
void writeVolumeSectors(File& image, std::int64_t sectors);
/// The part of the volume descriptor that follows the size, which no save changes.
Bytes readFixedDescriptor(const File& image);
/// Refuses an image that is shorter than its volume.
void requireWholeVolume(const File& image);

struct Record {
    /// Without its ";1".
    std::string name;
    /// Of the record itself, in the image.
    std::int64_t offset = 0;
    std::uint64_t sector = 0;
    std::uint64_t length = 0;
    bool isFolder = false;
    /// False if it has further extents, is interleaved, or starts with extended attributes.
    bool isContiguous = true;
};

Record readRoot(const File& image);
/// The records of a directory that was read from `start`, without those of itself and its parent.
std::vector<Record> parseDirectory(ByteView directory, std::uint64_t start);

/// These give what they can of a damaged directory.
std::vector<Record> readRootRecords(const File& image);
std::vector<Record> readFolderRecords(const File& image, const Record& folder);

/// What a record holds from placeOffset on.
Bytes writePlace(std::uint64_t sector, std::uint64_t length);
constexpr std::int64_t placeOffset = 2;

} // namespace trestle::iso9660
