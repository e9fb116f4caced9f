#pragma once

#include "formats/exchange/detail/patch_codec.h"

// RFC 3284, with the two additions of xdelta3: an application header, and an Adler-32 in each window.
namespace trestle::exchange::vcdiff {

// In the header.
constexpr std::uint8_t hasCompressor = 1;
constexpr std::uint8_t hasCodeTable = 2;
constexpr std::uint8_t hasApplicationHeader = 4;

// In a window.
constexpr std::uint8_t copiesSource = 1;
constexpr std::uint8_t copiesTarget = 2;
constexpr std::uint8_t hasChecksum = 4;

/// Our application header goes on with the size and the CRC-32 of the source and of the target, which VCDIFF
/// lacks.
constexpr std::string_view ownHeader = "Trestle 1 ";

} // namespace trestle::exchange::vcdiff
