#include "core/io/byte_reader.h"

namespace trestle {

ByteReader::ByteReader(ByteView bytes, std::string name, std::uint64_t base, std::endian order)
    : bytes_(bytes), name_(std::move(name)), base_(base), order_(order) {}

Vector3 ByteReader::readVector(std::int64_t offset, std::string_view field) const {
    const std::uint8_t* place = view(offset, 12, field).data();
    return {loadUnchecked<float>(place, order_), loadUnchecked<float>(place + 4, order_),
            loadUnchecked<float>(place + 8, order_)};
}

ByteReader ByteReader::part(std::int64_t offset, std::int64_t length, std::string name) const {
    const ByteView inside = view(offset, length, name);
    return {inside, std::move(name), base_ + offset, order_};
}

ByteReader ByteReader::rest(std::int64_t offset, std::string name) const {
    return part(offset, offset >= 0 && offset < size() ? size() - offset : 0, std::move(name));
}

ByteReader ByteReader::table(std::int64_t offset, std::int64_t count, std::int64_t stride,
                             std::string name) const {
    if (count < 0 || count > size() / stride) {
        failAt(offset, fmt::format("{} claims {} records of {} bytes, but there are only {} bytes", name,
                                   count, stride, size()));
    }
    return part(offset, count * stride, std::move(name));
}

void ByteReader::failAt(std::int64_t offset, std::string cause) const {
    throw Error(name_, base_ + std::max<std::int64_t>(offset, 0), std::move(cause));
}

void ByteReader::failOutside(std::int64_t offset, std::int64_t length, std::string_view field) const {
    if (offset < 0 || length < 0) {
        failAt(offset, fmt::format("{} has a negative offset or size ({}, {})", field, offset, length));
    }
    failAt(offset,
           fmt::format("{} needs {} bytes, but the data ends at 0x{:X}", field, length, base_ + size()));
}

} // namespace trestle
