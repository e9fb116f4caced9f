#include "core/objects/packed_object.h"

namespace trestle {
namespace {

constexpr std::uint32_t packedVersion = 1;

} // namespace

Bytes startPacked(std::string_view tag) {
    Bytes bytes;
    append<std::uint32_t>(bytes, packedVersion);
    append(bytes, asBytes(tag));
    return bytes;
}

bool hasPackedTag(ByteView packed, std::string_view tag) {
    return packed.size() >= 4 && asText(packed.subspan(4)).starts_with(tag);
}

ByteReader bodyOfPacked(ByteView packed, std::string_view tag, const std::string& name) {
    const ByteReader whole(packed, name);
    if (const auto version = whole.read<std::uint32_t>(0, "the version"); version != packedVersion) {
        whole.failAt(
            0, fmt::format("its version is {}, and this Trestle reads version {}", version, packedVersion));
    }
    if (!hasPackedTag(packed, tag)) {
        whole.failAt(4, "the data is from another game or kind of object");
    }
    return whole.rest(4 + std::ssize(tag), name);
}

void appendSized(Bytes& bytes, ByteView content) {
    append<std::uint32_t>(bytes, content.size());
    append(bytes, content);
}

ByteView PackedReader::take(std::size_t size, std::string_view field) {
    const ByteView bytes = body_.view(offset_, static_cast<std::int64_t>(size), field);
    offset_ += std::ssize(bytes);
    return bytes;
}

void PackedReader::requireEnd() const {
    if (offset_ != body_.size()) {
        body_.failAt(offset_, "there are bytes after its end");
    }
}

} // namespace trestle
