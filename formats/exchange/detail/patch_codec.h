#pragma once

#include "formats/exchange/bps_stream.h"

// What a patch format implements. Finding the matches, and guarding the files, is the same for all.
namespace trestle::exchange {

struct FileSum {
    std::uint64_t size = 0;
    /// CRC-32.
    std::uint32_t checksum = 0;

    bool operator==(const FileSum&) const = default;
};

/// Gets the modified file from its start to its end, as stretches that are not empty.
class PatchEncoder {
public:
    virtual ~PatchEncoder() = default;

    virtual void begin(const FileSum& source, const FileSum& target) = 0;
    virtual void add(ByteView bytes) = 0;
    virtual void copy(std::uint64_t sourceOffset, std::uint64_t length) = 0;
    /// `byte` is also the one before the run.
    virtual void run(std::uint8_t byte, std::uint64_t length) = 0;
    virtual void finish() = 0;
};

/// A patch whose structure has been checked.
class PatchDecoder {
public:
    virtual ~PatchDecoder() = default;

    /// Reports its progress from 0 to 1, and returns warnings.
    virtual std::vector<std::string> decode(FileWindow& original, BlockWriter& output,
                                            Progress& progress) = 0;

    /// Not set if the patch does not state them.
    std::optional<FileSum> source;
    std::optional<FileSum> target;
};

std::unique_ptr<PatchEncoder> bpsEncoder(BlockWriter& output);
std::unique_ptr<PatchDecoder> bpsDecoder(const Path& patch, Progress& progress);

constexpr std::string_view vcdiffMagic = "\xD6\xC3\xC4";
/// Reads `modified` again, for the checksum of each window.
std::unique_ptr<PatchEncoder> vcdiffEncoder(BlockWriter& output, const Path& modified);
std::unique_ptr<PatchDecoder> vcdiffDecoder(const Path& patch, Progress& progress);

/// Returns the sums of the two files.
std::pair<FileSum, FileSum> encodeDifferences(const OriginalFile& original, const Path& modified,
                                              PatchEncoder& encoder, Progress& progress);

} // namespace trestle::exchange
