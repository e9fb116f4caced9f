#pragma once

#include "core/io/byte_reader.h"
#include "formats/titanfall/codec/shared_bytes.h"

namespace trestle::titanfall {

constexpr std::uint32_t titanfall1Version = 29;
constexpr std::uint32_t titanfall2Version = 37;

/// The lumps that Trestle looks into, by their place in the directory.
namespace lump {
constexpr std::size_t entities = 0x00;
constexpr std::size_t planes = 0x01;
constexpr std::size_t textures = 0x02;
constexpr std::size_t vertices = 0x03;
constexpr std::size_t models = 0x0E;
constexpr std::size_t entityPartitions = 0x18;
constexpr std::size_t physicsModels = 0x1D;
constexpr std::size_t normals = 0x1E;
constexpr std::size_t game = 0x23;
constexpr std::size_t textureNames = 0x2B;
constexpr std::size_t textureNameOffsets = 0x2C;
constexpr std::size_t triangles = 0x42;
constexpr std::size_t nodes = 0x44;
constexpr std::size_t headers = 0x45;
constexpr std::size_t physicsHulls = 0x46;
constexpr std::size_t unlitVertices = 0x47;
constexpr std::size_t litFlatVertices = 0x48;
constexpr std::size_t litBumpVertices = 0x49;
constexpr std::size_t unlitTangentVertices = 0x4A;
constexpr std::size_t meshIndices = 0x4F;
constexpr std::size_t meshes = 0x50;
constexpr std::size_t materialSorts = 0x52;
constexpr std::size_t grid = 0x55;
constexpr std::size_t cells = 0x56;
constexpr std::size_t geoSets = 0x57;
constexpr std::size_t geoSetBoxes = 0x58;
constexpr std::size_t primitives = 0x59;
constexpr std::size_t primitiveBoxes = 0x5A;
constexpr std::size_t contents = 0x5B;
constexpr std::size_t brushes = 0x5C;
constexpr std::size_t brushPlaneOffsets = 0x5D;
constexpr std::size_t brushSides = 0x5E;
constexpr std::size_t brushTextureVectors = 0x5F;
constexpr std::size_t bevelStarts = 0x60;
constexpr std::size_t bevelWords = 0x61;
constexpr std::size_t probeReferences = 0x68;
constexpr std::size_t realTimeLights = 0x69;
constexpr std::size_t count = 128;
} // namespace lump

/// As the community's tools spell it: "TRICOLL_HEADERS".
std::string_view lumpName(std::size_t index);
/// For messages: "lump 0x45 (TRICOLL_HEADERS)".
std::string lumpTitle(std::size_t index);
/// 1 for a lump that is not a table, or whose records Trestle does not know.
std::size_t recordSize(std::size_t index);
/// A map with more is refused. Each limit is at least ten times what retail maps are known to have, or
/// all that the format can name.
std::size_t mostRecords(std::size_t index);

/// The content of a map as the game sees it, whichever files it came from.
struct Lumps {
    std::uint32_t version = titanfall2Version;
    std::array<SharedBytes, lump::count> bytes;
    /// The place in the .bsp that the offsets inside the game lump assume for it.
    std::uint32_t gameLumpOffset = 0;

    const SharedBytes& operator[](std::size_t index) const { return bytes.at(index); }
    /// Whole records.
    std::size_t count(std::size_t index) const { return bytes.at(index).size() / recordSize(index); }
    std::int64_t totalSize() const;
    /// Throws an Error if there is no such record.
    ByteReader record(std::size_t index, std::int64_t number) const;
    ByteReader reader(std::size_t index) const { return {bytes.at(index).view(), lumpTitle(index)}; }
    void replace(std::size_t index, Bytes content) { bytes.at(index) = SharedBytes(std::move(content)); }
};

/// Records may name the same run of a table again and again. This stops a small file from claiming far
/// more work and memory than its size accounts for.
class RunBudget {
public:
    explicit RunBudget(std::size_t tableLength) : left_(4 * tableLength + 65536) {}

    bool take(std::size_t length) {
        const bool granted = length <= left_;
        left_ -= granted ? length : 0;
        return granted;
    }

private:
    std::size_t left_;
};

} // namespace trestle::titanfall
