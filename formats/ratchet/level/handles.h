#pragma once

#include "core/scene/handle.h"

namespace trestle::ratchet {

// Places in Document::kinds().
constexpr std::uint32_t tieKind = 0;
constexpr std::uint32_t tieClassKind = 1;

/// The key is the tie's row in the TieTable.
constexpr Handle tieHandle(std::size_t row) {
    return {tieKind, static_cast<std::uint32_t>(row)};
}

/// The key is the class number.
constexpr Handle classHandle(std::int32_t number) {
    return {tieClassKind, static_cast<std::uint32_t>(number)};
}

constexpr std::int32_t classNumberOf(Handle tieClass) {
    return static_cast<std::int32_t>(tieClass.key);
}

} // namespace trestle::ratchet
