#include "formats/ratchet/codec/own_file.h"

#include "core/io/side_file_header.h"

namespace trestle::ratchet {

void requireWholeOwnFile(const ByteReader& file, std::string_view magic, std::uint32_t version,
                         std::int64_t headerSize) {
    requireWholeSideFile(file, magic, version, headerSize);
}

} // namespace trestle::ratchet
