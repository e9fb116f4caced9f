#pragma once

#include "core/io/byte_reader.h"

// The face records of a side file of version 2. docs/formats/ratchet-collision.md has the layout.
namespace trestle::ratchet {

constexpr std::int64_t sideShapeSize = 52;
constexpr std::int64_t sideFaceSize = 12 + 3 * sideShapeSize;

Bytes packSideFaces(ByteView records);

/// Returns `count` records, and advances `offset` past them.
Bytes unpackSideFaces(const ByteReader& file, std::int64_t& offset, std::size_t count);

} // namespace trestle::ratchet
