#pragma once

#include "core/base/error.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <vector>

namespace trestle {

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;

template <typename T>
concept Scalar = std::is_arithmetic_v<T>;

/// For loops whose range was checked beforehand; everything else goes through a ByteReader.
template <Scalar T>
T loadUnchecked(const std::uint8_t* place, std::endian order = std::endian::little) {
    std::array<std::uint8_t, sizeof(T)> raw;
    std::memcpy(raw.data(), place, sizeof(T));
    if (order != std::endian::native) {
        std::reverse(raw.begin(), raw.end());
    }
    return std::bit_cast<T>(raw);
}

template <Scalar T>
void store(std::span<std::uint8_t> bytes, std::size_t offset, std::type_identity_t<T> value,
           std::endian order = std::endian::little) {
    expect(offset <= bytes.size() && sizeof(T) <= bytes.size() - offset, "a write lies inside its buffer");
    auto raw = std::bit_cast<std::array<std::uint8_t, sizeof(T)>>(value);
    if (order != std::endian::native) {
        std::reverse(raw.begin(), raw.end());
    }
    std::memcpy(bytes.data() + offset, raw.data(), sizeof(T));
}

template <Scalar T>
void append(Bytes& bytes, std::type_identity_t<T> value, std::endian order = std::endian::little) {
    bytes.resize(bytes.size() + sizeof(T));
    store<T>(bytes, bytes.size() - sizeof(T), value, order);
}

void append(Bytes& bytes, ByteView more);

constexpr std::uint64_t roundUp(std::uint64_t size, std::uint64_t multiple) {
    return (size + multiple - 1) / multiple * multiple;
}

/// Appends zeros up to a multiple.
void padTo(Bytes& bytes, std::size_t multiple);

ByteView asBytes(std::string_view text);
std::string_view asText(ByteView bytes);
bool sameBytes(ByteView first, ByteView second);
/// CRC-32.
std::uint32_t checksum(ByteView bytes);

} // namespace trestle
