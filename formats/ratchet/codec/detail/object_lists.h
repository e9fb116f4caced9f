#pragma once

#include "core/base/color.h"
#include "formats/ratchet/codec/gameplay.h"
#include "formats/ratchet/codec/stored_matrix.h"

// The sections that are a list of small objects, each held as the bytes of its record.
namespace trestle::ratchet {

inline constexpr std::array<Section, 9> objectSections{
    Section::Lights,  Section::Settings,  Section::Cameras, Section::Sounds,     Section::Cuboids,
    Section::Spheres, Section::Cylinders, Section::Paths,   Section::PointLights};

/// A path's record is a list of these: x, y, z and a fourth number.
constexpr std::int64_t pathPointSize = 16;

struct StoredList {
    std::vector<Bytes> records;
    /// Of each record in the section.
    std::vector<std::int64_t> offsets;
    std::size_t size = 0;
};

/// 0 for paths. The settings are one record, as far as they are known.
std::int64_t objectRecordSize(Section section, Game game);
/// Where a record has the index of its pvar, if it has one.
std::optional<std::size_t> pvarFieldOf(Section section);
/// Where a record has a volume, if it has one: a matrix, its inverse and its angles.
std::optional<std::size_t> volumeFieldOf(Section section);

StoredList readObjectList(const ByteReader& stored, Section section, Game game);
/// `old` is the section that `opened` was read from.
Bytes writeObjectList(const std::vector<Bytes>& records, const StoredList& opened, ByteView old,
                      Section section, Game game);

StoredMatrix matrixOfVolume(ByteView record, std::size_t field);
/// The game tests points with the inverse and teleports by the angles, so those follow.
Bytes withVolumeMatrix(ByteView record, std::size_t field, const StoredMatrix& matrix);

struct PointLight {
    Vector3 position = Vector3::Zero();
    float radius = 0;
    Color color;
};

/// With 0 in place of a number that is not usable.
PointLight readPointLight(ByteView record, Game game);
/// Changes only the fields that differ. Throws an Error for what the game cannot store.
Bytes withPointLight(ByteView record, const PointLight& light, Game game);
/// Three floats, with 0 in place of one that is not usable.
Vector3 usableVectorIn(ByteView record, std::size_t offset);

} // namespace trestle::ratchet
