#pragma once

#include "formats/ratchet/codec/detail/object_lists.h"

// The tables by which the game finds point lights and camera volumes: 64 by 64 cells of 16 units.
namespace trestle::ratchet {

constexpr std::int64_t lightMasksSize = 2 * 64 * 16;

/// A sequel's: for each column and then each row, a bit for each light that reaches it.
Bytes writeLightMasks(const std::vector<Bytes>& lights);

/// A section that has a list for each cell.
struct PlaceGrid {
    /// By 64 y + x.
    std::vector<std::vector<Bytes>> cells;
    std::size_t storedSize = 0;
};

/// For Section::LightGrid and Section::CameraGrid.
PlaceGrid readPlaceGrid(const ByteReader& stored, Section section);
Bytes writePlaceGrid(const PlaceGrid& grid, ByteView old, Section section);

/// RAC1's.
PlaceGrid gridOfLights(const std::vector<Bytes>& lights);
/// Takes a volume's entries in the camera grid to the cells that it now reaches. False if it has none.
bool moveInCameraGrid(PlaceGrid& grid, Section volumes, std::size_t number, const Affine& transform);

} // namespace trestle::ratchet
