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

/// Without their ";1". Gives what it can of a damaged directory.
std::vector<std::string> readRootFileNames(const File& image);

} // namespace trestle::ratchet
