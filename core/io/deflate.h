#pragma once

#include "core/io/byte_reader.h"

namespace trestle {

/// A zlib stream, made for speed.
Bytes deflated(ByteView bytes);

/// Throws an Error unless the stream gives exactly `size` bytes.
Bytes inflated(const ByteReader& stream, std::uint64_t size);

} // namespace trestle
