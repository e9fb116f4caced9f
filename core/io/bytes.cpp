#include "core/io/bytes.h"

#include <zlib.h>

namespace trestle {

void append(Bytes& bytes, ByteView more) {
    bytes.insert(bytes.end(), more.begin(), more.end());
}

void padTo(Bytes& bytes, std::size_t multiple) {
    bytes.resize(roundUp(bytes.size(), multiple));
}

ByteView asBytes(std::string_view text) {
    return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

std::string_view asText(ByteView bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

bool sameBytes(ByteView first, ByteView second) {
    return asText(first) == asText(second);
}

std::uint32_t checksum(ByteView bytes) {
    return static_cast<std::uint32_t>(crc32_z(0, bytes.data(), bytes.size()));
}

} // namespace trestle
