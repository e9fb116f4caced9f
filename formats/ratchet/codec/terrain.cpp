#include "formats/ratchet/codec/terrain.h"

#include "formats/ratchet/codec/lighting.h"
#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/codec/vif.h"

namespace trestle::ratchet {
namespace {

class FragmentReader {
public:
    FragmentReader(const ByteReader& header, const ByteReader& data)
        : header_(header), data_(data), memory_(data) {
        vertexAt_.fill(-1);
    }

    TerrainFragment read() && {
        fragment_.statedTriangles = header_.read<std::uint8_t>(0x3D, "triangle count");
        fragment_.recordNumber = header_.read<std::int16_t>(0x3A, "occlusion record");
        readShades();
        playList(0x16, 0x18);
        playList(0x1A, 0x1E);
        readStrips();
        return std::move(fragment_);
    }

private:
    std::int64_t offsetAt(std::int64_t field) const {
        return header_.read<std::uint16_t>(field, "an offset");
    }

    void playList(std::int64_t startField, std::int64_t endField) {
        const std::int64_t size = offsetAt(endField) - offsetAt(startField);
        if (size > maxVifListBytes) {
            header_.failAt(endField, fmt::format("a VIF list of {} bytes exceeds the limit of {}", size,
                                                 maxVifListBytes));
        }
        memory_.play(data_.part(offsetAt(startField), size, "VIF list of a terrain fragment"));
    }

    void readShades() {
        const ByteView stored = data_.view(
            offsetAt(0x30) + 16, 8 * header_.read<std::uint8_t>(0x3C, "position count"), "its normals");
        for (std::size_t offset = 0; offset < stored.size(); offset += 8) {
            fragment_.mesh.normals.push_back(normalOfAngles(stored[offset + 2], stored[offset + 3]));
            fragment_.shades.push_back({loadUnchecked<std::uint16_t>(&stored[offset + 4]),
                                        loadUnchecked<std::uint16_t>(&stored[offset + 6])});
        }
    }

    void readStrips() {
        StripMesh& mesh = fragment_.mesh;
        const std::int64_t indices = memory_[3][1];
        Strip strip;
        for (std::int64_t address = memory_[4][2]; memory_[address][0] != 0; ++address) {
            const VifMemory::Quad& stored = memory_[address];
            if (stored[0] < 0 && stored[2] >= 0) {
                const std::int64_t setup = std::int64_t{memory_[4][3]} + stored[2];
                strip.texture = memory_[setup][0];
                strip.clampS = memory_[setup + 2][0] != 0;
                strip.clampT = memory_[setup + 2][1] != 0;
            }
            strip.first = static_cast<std::uint32_t>(mesh.corners.size());
            strip.count = stored[0] & 0x7F;
            if (strip.first + strip.count > maxFragmentCorners) {
                data_.failAt(
                    0, fmt::format("its strips have more than the limit of {} corners", maxFragmentCorners));
            }
            for (std::uint32_t corner = strip.first; corner < strip.first + strip.count; ++corner) {
                mesh.corners.push_back(vertexAt(memory_[indices + corner / 4][corner % 4]));
            }
            mesh.strips.push_back(strip);
        }
    }

    std::uint32_t vertexAt(std::int64_t address) {
        // The vector unit is given 2048.0 with the coordinate in its low bits.
        constexpr std::int64_t uvBase = 0x45000000;
        const VifMemory::Quad& stored = memory_[address];
        StripMesh& mesh = fragment_.mesh;
        if (vertexAt_[address] < 0) {
            const VifMemory::Quad& position = memory_[stored[3]];
            const std::int64_t number = (std::int64_t{stored[3]} - memory_[1][2]) / 2;
            if (number < 0 || number >= std::ssize(mesh.normals)) {
                data_.failAt(0, fmt::format("a vertex refers to position {}, but there are only {}", number,
                                            mesh.normals.size()));
            }
            vertexAt_[address] = static_cast<std::int16_t>(mesh.vertices.size());
            mesh.vertices.push_back(
                {Eigen::Vector3i(position.data()).cast<float>() / 1024,
                 Vector2(static_cast<float>(stored[0] - uvBase), static_cast<float>(stored[1] - uvBase)) /
                     4096,
                 static_cast<std::uint8_t>(number)});
        }
        return vertexAt_[address];
    }

    const ByteReader& header_;
    const ByteReader& data_;
    VifMemory memory_;
    std::array<std::int16_t, VifMemory::quadCount> vertexAt_{};
    TerrainFragment fragment_;
};

} // namespace

std::int64_t readFragmentCount(const ByteReader& terrain) {
    const std::int64_t count = terrain.read<std::int32_t>(4, "the fragment count");
    if (count > maxTerrainFragments) {
        terrain.failAt(
            4, fmt::format("it claims {} fragments, and the limit is {}", count, maxTerrainFragments));
    }
    terrain.table(terrain.read<std::int32_t>(0, "the table's offset"), count, fragmentHeaderSize,
                  "terrain fragments");
    return count;
}

TerrainFragment readTerrainFragment(const ByteReader& terrain, std::int64_t number) {
    const std::int64_t table = terrain.read<std::int32_t>(0, "the table's offset");
    const std::string name = fmt::format("terrain fragment {}", number);
    const ByteReader header = terrain.part(table + number * fragmentHeaderSize, fragmentHeaderSize, name);
    const ByteReader data = terrain.rest(table + header.read<std::int32_t>(0x10, "the data's offset"), name);
    return FragmentReader(header, data).read();
}

} // namespace trestle::ratchet
