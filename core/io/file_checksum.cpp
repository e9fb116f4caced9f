#include "core/io/file_checksum.h"

#include "core/io/file.h"

#include <zlib.h>

namespace trestle {

std::uint32_t checksumOfPieces(std::span<const ByteView> pieces) {
    uLong sum = 0;
    for (const ByteView piece : pieces) {
        // zlib starts again on a null pointer.
        sum = piece.empty() ? sum : crc32_z(sum, piece.data(), piece.size());
    }
    return sum;
}

std::uint32_t checksumOfFile(const Path& path) {
    if (!fileExists(path)) {
        return 0;
    }
    const File file(path);
    const std::uint64_t length = file.size();
    uLong sum = 0;
    Bytes block(std::min<std::uint64_t>(length, 1 << 18));
    for (std::uint64_t done = 0; done < length; done += block.size()) {
        block.resize(std::min<std::uint64_t>(block.size(), length - done));
        file.readInto(done, block, "content");
        sum = crc32_z(sum, block.data(), block.size());
    }
    return sum;
}

} // namespace trestle
