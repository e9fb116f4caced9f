#include "core/io/deflate.h"

#include <zlib.h>

namespace trestle {

Bytes deflated(ByteView bytes) {
    uLongf size = compressBound(bytes.size());
    Bytes stream(size);
    if (compress2(stream.data(), &size, bytes.data(), bytes.size(), Z_BEST_SPEED) != Z_OK) {
        throw std::bad_alloc();
    }
    stream.resize(size);
    return stream;
}

Bytes inflated(const ByteReader& stream, std::uint64_t size) {
    constexpr std::uint64_t highestRatio = 1032;
    Bytes bytes(std::min<std::uint64_t>(size, highestRatio * stream.size()));
    uLongf made = bytes.size();
    if (uncompress(bytes.data(), &made, stream.bytes().data(), stream.bytes().size()) != Z_OK ||
        made != size) {
        stream.failAt(0, fmt::format("it is damaged, or does not unpack to {} bytes", size));
    }
    return bytes;
}

} // namespace trestle
