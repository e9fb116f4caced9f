#pragma once

#include "core/io/byte_reader.h"

// What every Document::pack() starts with, in the clipboard and the recovery file: a u32 version and a tag.
namespace trestle {

Bytes startPacked(std::string_view tag = {});
bool hasPackedTag(ByteView packed, std::string_view tag);
/// What follows the start. Throws an Error unless that has this tag and a version that can be read.
ByteReader bodyOfPacked(ByteView packed, std::string_view tag, const std::string& name);

/// A u32 size, and the bytes.
void appendSized(Bytes& bytes, ByteView content);

/// Reads the fields that follow the start, one after another.
class PackedReader {
public:
    PackedReader(ByteView packed, std::string_view tag, const std::string& name)
        : body_(bodyOfPacked(packed, tag, name)) {}

    template <Scalar T>
    T next(std::string_view field) {
        return loadUnchecked<T>(take(sizeof(T), field).data());
    }

    ByteView take(std::size_t size, std::string_view field);
    ByteView takeSized(std::string_view field) { return take(next<std::uint32_t>(field), field); }
    void requireEnd() const;

private:
    ByteReader body_;
    std::int64_t offset_ = 0;
};

} // namespace trestle
