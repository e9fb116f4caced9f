#include "formats/ratchet/codec/place_grids.h"

#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/codec/range.h"

namespace trestle::ratchet {
namespace {

constexpr int placeGridSide = 64;
constexpr std::int64_t placeGridCells = placeGridSide * placeGridSide;
constexpr std::int64_t cameraEntrySize = 0x30;

/// The first column or row that a span reaches, and the one after the last.
std::pair<int, int> cellsOfSpan(float centre, float radius) {
    const auto cellOf = [](float place) {
        return static_cast<int>(std::floor(std::clamp(place / 16, -1.0F, float{placeGridSide})));
    };
    return {std::max(cellOf(centre - radius), 0), std::min(cellOf(centre + radius) + 1, placeGridSide)};
}

void addToCells(PlaceGrid& grid, const Vector3& centre, float radius, const Bytes& entry) {
    const auto [left, right] = cellsOfSpan(centre.x(), radius);
    const auto [low, high] = cellsOfSpan(centre.y(), radius);
    for (int y = low; y < high; ++y) {
        for (int x = left; x < right; ++x) {
            grid.cells[y * placeGridSide + x].push_back(entry);
        }
    }
}

/// The size of a cell's header, and of each of its entries.
std::pair<std::int64_t, std::int64_t> cellLayoutOf(Section section) {
    return section == Section::LightGrid ? std::pair<std::int64_t, std::int64_t>(4, 4)
                                         : std::pair(listHeaderSize, cameraEntrySize);
}

} // namespace

Bytes writeLightMasks(const std::vector<Bytes>& lights) {
    Bytes masks(lightMasksSize);
    for (std::size_t number = 0; number < lights.size(); ++number) {
        const PointLight light = readPointLight(lights[number], Game::Rac2Or3);
        for (int axis = 0; axis < 2; ++axis) {
            for (auto [cell, end] = cellsOfSpan(light.position[axis], light.radius); cell < end; ++cell) {
                masks[(axis * placeGridSide + cell) * 16 + number / 8] |= 1U << number % 8;
            }
        }
    }
    return masks;
}

PlaceGrid readPlaceGrid(const ByteReader& stored, Section section) {
    const auto [header, stride] = cellLayoutOf(section);
    const ByteReader offsets = stored.table(listHeaderSize, placeGridCells, 4, "cells of a grid");
    PlaceGrid grid{std::vector<std::vector<Bytes>>(placeGridCells),
                   static_cast<std::size_t>(listHeaderSize + offsets.size())};
    std::int64_t bytesLeft = maxGameplayBytes / 4;
    for (std::int64_t cell = 0; cell < placeGridCells; ++cell) {
        const std::int64_t start = listHeaderSize + offsets.read<std::int32_t>(4 * cell, "a cell");
        if (start == listHeaderSize) {
            continue;
        }
        const ByteView entries =
            stored.table(start + header, stored.read<std::int32_t>(start, "a count"), stride, "a cell")
                .bytes();
        if (bytesLeft -= std::ssize(entries); bytesLeft < 0) {
            offsets.failAt(4 * cell, "the cells share their lists many times over");
        }
        for (std::size_t offset = 0; offset < entries.size(); offset += stride) {
            append(grid.cells[cell].emplace_back(), entries.subspan(offset, stride));
        }
        grid.storedSize = std::max<std::size_t>(grid.storedSize, start + header + entries.size());
    }
    return grid;
}

Bytes writePlaceGrid(const PlaceGrid& grid, ByteView old, Section section) {
    Bytes bytes = startList(0, old);
    bytes.resize(listHeaderSize + 4 * placeGridCells);
    const std::size_t listsStart = bytes.size();
    for (std::size_t cell = 0; cell < grid.cells.size(); ++cell) {
        if (const std::size_t start = bytes.size(); !grid.cells[cell].empty()) {
            store<std::int32_t>(bytes, listHeaderSize + 4 * cell,
                                static_cast<std::int32_t>(start - listHeaderSize));
            bytes.resize(start + cellLayoutOf(section).first);
            store<std::int32_t>(bytes, start, static_cast<std::int32_t>(grid.cells[cell].size()));
            for (const Bytes& entry : grid.cells[cell]) {
                append(bytes, entry);
            }
        }
    }
    store<std::int32_t>(bytes, 0, static_cast<std::int32_t>(bytes.size() - listsStart));
    return bytes;
}

PlaceGrid gridOfLights(const std::vector<Bytes>& lights) {
    PlaceGrid grid{std::vector<std::vector<Bytes>>(placeGridCells)};
    for (std::int32_t number = 0; const Bytes& record : lights) {
        const PointLight light = readPointLight(record, Game::Rac1);
        Bytes entry;
        append<std::int32_t>(entry, number++);
        addToCells(grid, light.position, light.radius, entry);
    }
    return grid;
}

bool moveInCameraGrid(PlaceGrid& grid, Section volumes, std::size_t number, const Affine& transform) {
    const std::int32_t type = volumes == Section::Cuboids ? 3 : volumes == Section::Spheres ? 5 : 6;
    const auto isOwn = [&](const Bytes& entry) {
        return loadUnchecked<std::int32_t>(&entry[0x10]) == type &&
               loadUnchecked<std::uint32_t>(&entry[0x14]) == number;
    };
    const Matrix3 axes = transform.linear();
    float radius = 0;
    for (int corner = 0; corner < 4; ++corner) {
        radius = std::max(radius, (axes * Vector3(corner % 2 == 0 ? 1 : -1, corner < 2 ? 1 : -1, 1)).norm());
    }
    std::vector<Bytes> moved;
    for (std::vector<Bytes>& cell : grid.cells) {
        for (Bytes entry : cell) {
            for (int word = 0; word < 4; ++word) {
                store<float>(entry, 4 * word,
                             word < 2    ? transform.translation()[word]
                             : word == 2 ? 0
                                         : radius);
            }
            if (isOwn(entry) && std::ranges::count(moved, entry) == 0) {
                moved.push_back(entry);
            }
        }
        std::erase_if(cell, isOwn);
    }
    for (const Bytes& entry : moved) {
        addToCells(grid, transform.translation(), radius, entry);
    }
    return !moved.empty();
}

} // namespace trestle::ratchet
