#pragma once

#include "core/scene/handle.h"

#include <cstddef>

namespace trestle::titanfall {

/// Places in Document::kinds().
namespace kind {
constexpr std::uint32_t tricoll = 0;
constexpr std::uint32_t triangle = 1;
constexpr std::uint32_t node = 2;
constexpr std::uint32_t vertex = 3;
constexpr std::uint32_t mesh = 4;
constexpr std::uint32_t brush = 5;
constexpr std::uint32_t prop = 6;
constexpr std::uint32_t entity = 7;
constexpr std::uint32_t lump = 8;
} // namespace kind

inline Handle handleOf(std::uint32_t ofKind, std::size_t key, std::size_t part = 0) {
    return {ofKind, static_cast<std::uint32_t>(key), static_cast<std::uint32_t>(part)};
}

} // namespace trestle::titanfall
