#pragma once

#include "formats/ratchet/codec/game.h"
#include "formats/ratchet/codec/range.h"

// A decompressed gameplay file: a header of offsets, and the sections that they point at.
namespace trestle::ratchet {

/// RAC1's.
constexpr std::int64_t gameplayHeaderSize = 37 * 4;
/// A list opens with its count and 12 more bytes.
constexpr std::int64_t listHeaderSize = 16;

enum class Section {
    Settings,
    Lights,
    TieClassList,
    Ties,
    TieGroups,
    TieColors,
    ShrubClassList,
    Shrubs,
    ShrubGroups,
    Mobys,
    OcclusionMappings,
    Cameras,
    Sounds,
    MobyClassList,
    MobyGroups,
    SharedData,
    PvarLinks,
    PvarPointers,
    Cuboids,
    Spheres,
    Cylinders,
    Paths,
    PointLights,
    LightGrid,
    CameraGrid,
    Areas,
    PvarTable,
    PvarData
};

const char* sectionName(Section section);
/// The place of a section's offset in the header; negative if the game has no such section.
std::int64_t sectionField(Section section, Game game = Game::Rac1);
/// Deadlocked has two such files, and keeps all but these in the one for its art.
constexpr bool isApartFromArt(Section section) {
    return section == Section::Settings || section == Section::Mobys || section >= Section::Cameras;
}

/// Up to the next section, so with its padding. Not set if the section is absent.
std::optional<ByteReader> readSection(ByteView gameplay, Section section, Game game = Game::Rac1);

/// The gameplay file with `content` in place of the first `oldSize` bytes of a section that readSection()
/// accepts. Whatever follows moves, keeping its alignment. An absent section is added at the end.
Bytes writeSection(ByteView gameplay, Section section, std::size_t oldSize, ByteView content,
                   Game game = Game::Rac1);

/// The same in place, and only if the bytes differ.
void replaceSection(Bytes& gameplay, Section section, std::size_t oldSize, ByteView content, Game game);

/// The records of a list.
ByteReader readList(const ByteReader& section, std::int64_t stride);
/// The header of a list. The unknown bytes behind the count are those of `oldSection`, if there is one.
Bytes startList(std::size_t count, ByteView oldSection);

std::vector<std::int32_t> readClassList(const ByteReader& section);
Bytes writeClassList(const std::vector<std::int32_t>& numbers);

} // namespace trestle::ratchet
