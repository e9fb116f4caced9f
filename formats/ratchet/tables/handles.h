#pragma once

#include "core/scene/handle.h"
#include "formats/ratchet/codec/detail/object_lists.h"

namespace trestle::ratchet {

// Places in Document::kinds().
constexpr std::uint32_t tieKind = 0;
constexpr std::uint32_t tieClassKind = 1;
constexpr std::uint32_t shrubKind = 2;
constexpr std::uint32_t shrubClassKind = 3;
constexpr std::uint32_t mobyKind = 4;
constexpr std::uint32_t collisionKind = 5;
constexpr std::uint32_t collisionFaceKind = 6;
constexpr std::uint32_t lightSetKind = 7;
constexpr std::uint32_t mobyClassKind = 8;
constexpr std::uint32_t textureKind = 9;
constexpr std::uint32_t pathPointKind = 10;

/// The kinds of the other object sections follow, in the order of `objectSections`.
constexpr std::uint32_t kindOfList(Section section) {
    const auto place =
        static_cast<std::uint32_t>(std::ranges::find(objectSections, section) - objectSections.begin());
    return place == 0 ? lightSetKind : pathPointKind + place;
}

// Places in Scene::layers.
constexpr std::size_t tiesLayer = 0;
constexpr std::size_t terrainLayer = 1;
constexpr std::size_t shrubsLayer = 2;
constexpr std::size_t skyLayer = 3;
constexpr std::size_t mobysLayer = 4;
constexpr std::size_t collisionLayer = 5;
constexpr std::size_t markersLayer = 6;
constexpr std::size_t gameplayLayer = 7;

/// The key of a tie, a shrub or a moby is its row in its table.
constexpr Handle rowHandle(std::uint32_t kind, std::size_t row) {
    return {kind, static_cast<std::uint32_t>(row)};
}

constexpr Handle tieHandle(std::size_t row) {
    return rowHandle(tieKind, row);
}

/// The key of a class is its number.
constexpr Handle classHandle(std::int32_t number) {
    return {tieClassKind, static_cast<std::uint32_t>(number)};
}

constexpr Handle shrubClassHandle(std::int32_t number) {
    return {shrubClassKind, static_cast<std::uint32_t>(number)};
}

constexpr Handle mobyClassHandle(std::int32_t number) {
    return {mobyClassKind, static_cast<std::uint32_t>(number)};
}

constexpr std::int32_t classNumberOf(Handle someClass) {
    return static_cast<std::int32_t>(someClass.key);
}

} // namespace trestle::ratchet
