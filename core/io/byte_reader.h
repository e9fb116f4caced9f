#pragma once

#include "core/base/math.h"
#include "core/io/bytes.h"

#include <string>

namespace trestle {

/// Checked reading from a named stretch of bytes, which it does not own. Offsets and counts are signed
/// and wide, so that any value from a file can be passed as it is. A read outside throws an Error that
/// names the stretch, the offset and the field.
class ByteReader {
public:
    /// `base` is where the bytes lie in their file or stream, for messages.
    ByteReader(ByteView bytes, std::string name, std::uint64_t base = 0,
               std::endian order = std::endian::little);

    ByteView bytes() const { return bytes_; }
    std::int64_t size() const { return static_cast<std::int64_t>(bytes_.size()); }

    template <Scalar T>
    T read(std::int64_t offset, std::string_view field) const {
        return loadUnchecked<T>(view(offset, sizeof(T), field).data(), order_);
    }

    Vector3 readVector(std::int64_t offset, std::string_view field) const;

    ByteView view(std::int64_t offset, std::int64_t length, std::string_view field) const {
        if (offset < 0 || length < 0 || offset > size() || length > size() - offset) {
            failOutside(offset, length, field);
        }
        return bytes_.subspan(offset, length);
    }

    ByteReader part(std::int64_t offset, std::int64_t length, std::string name) const;
    ByteReader rest(std::int64_t offset, std::string name) const;
    /// `count` records of `stride` bytes. Call it before allocating for a count from a file.
    ByteReader table(std::int64_t offset, std::int64_t count, std::int64_t stride, std::string name) const;

    [[noreturn]] void failAt(std::int64_t offset, std::string cause) const;

private:
    [[noreturn]] void failOutside(std::int64_t offset, std::int64_t length, std::string_view field) const;

    ByteView bytes_;
    std::string name_;
    std::uint64_t base_;
    std::endian order_;
};

} // namespace trestle
