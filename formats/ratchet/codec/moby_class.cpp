#include "formats/ratchet/codec/moby_class.h"

#include "formats/ratchet/codec/lighting.h"
#include "formats/ratchet/codec/limits.h"

namespace trestle::ratchet {
namespace {

constexpr std::int64_t mobyVertexSize = 16;
constexpr std::int64_t mobySetupSize = 64;

/// What a packet's VIF list unpacks.
struct MobyUnpacks {
    ByteView uvs;
    ByteView indices;
    ByteView setups;
};

MobyUnpacks readMobyUnpacks(const ByteReader& list) {
    MobyUnpacks found;
    for (std::int64_t offset = 0; offset < list.size(); offset += 4) {
        const auto code = list.read<std::uint32_t>(offset, "a VIF code");
        const std::uint32_t command = code >> 24 & 0x7F;
        if (command == 0) {
            continue;
        }
        if (command != 0x75 && command != 0x6E && command != 0x6C) {
            list.failAt(offset, fmt::format("the VIF command 0x{:02X} is not one that mobys use", command));
        }
        const std::int64_t count = (code >> 16 & 0xFF) == 0 ? 256 : code >> 16 & 0xFF;
        ByteView& data = command == 0x75 ? found.uvs : command == 0x6E ? found.indices : found.setups;
        data = list.view(offset + 4, count * (command == 0x6C ? 16 : 4), "unpacked data");
        offset += std::ssize(data);
    }
    if (found.indices.empty()) {
        list.failAt(0, "a packet has no indices");
    }
    return found;
}

/// The vertex cache and the texture last from one packet to the next.
class MobyReader {
public:
    explicit MobyReader(float scale) : scale_(scale) {}

    void addPacket(const ByteReader& list, const ByteReader& table) {
        const MobyUnpacks unpacks = readMobyUnpacks(list);
        const std::size_t first = mesh.vertices.size();
        addVertices(table);
        const ByteReader uvs(unpacks.uvs, "texture coordinates of a moby");
        for (std::int64_t vertex = 0; first + vertex < mesh.vertices.size(); ++vertex) {
            mesh.vertices[first + vertex].uv = Vector2(uvs.read<std::int16_t>(4 * vertex, "s"),
                                                       uvs.read<std::int16_t>(4 * vertex + 2, "t")) /
                                               4096;
        }
        addTriangles(list, unpacks, first);
    }

    MobyMesh mesh;

private:
    struct Corner {
        std::uint32_t vertex = 0;
        bool draws = false;
        MobyMesh::Setup setup;
    };

    void addVertices(const ByteReader& table) {
        constexpr std::int64_t mostVertices = 255;
        // RAC1's fields have 32 bits. In the short form, this one is the vertex count.
        const bool isWide = table.read<std::uint16_t>(0x0A, "a count") == 0;
        const auto field = [&](std::int64_t place) -> std::int64_t {
            return isWide ? table.read<std::uint32_t>(4 * place, "a count")
                          : table.read<std::uint16_t>(2 * place, "a count");
        };
        const std::int64_t stored = field(1) + field(2) + field(3);
        if (stored + field(4) > mostVertices) {
            table.failAt(0, fmt::format("a packet cannot have {} vertices", stored + field(4)));
        }
        const ByteReader records =
            table.table(field(6), ((isWide ? field(7) : table.size()) - field(6)) / mobyVertexSize,
                        mobyVertexSize, "vertices of a moby");
        for (std::int64_t vertex = 0; vertex < stored; ++vertex) {
            // The vector unit's pipeline is seven vertices deep, so the ids are stored that much later.
            const std::int64_t late = (vertex + 7) * mobyVertexSize;
            const std::int64_t idField =
                late < records.size() ? late : records.size() - 12 + (late - records.size()) / 8;
            const ByteView record = records.view(vertex * mobyVertexSize, mobyVertexSize, "a vertex");
            const auto half = [&](std::size_t offset) -> float {
                return loadUnchecked<std::int16_t>(&record[offset]);
            };
            cache_[records.read<std::uint16_t>(idField, "a vertex's id") & 511] = mesh.vertices.size();
            mesh.vertices.push_back({.position = Vector3(half(10), half(12), half(14)) * (scale_ / 1024),
                                     .normal = normalOfAngles(record[8], record[9])});
        }
        const std::int64_t duplicates = roundUp((isWide ? 32 : 16) + 2 * field(0), 8);
        for (std::int64_t offset = duplicates; offset < duplicates + 2 * field(4); offset += 2) {
            const std::optional<std::size_t> cached =
                cache_[table.read<std::uint16_t>(offset, "a duplicate") >> 7];
            if (!cached) {
                table.failAt(offset, "it repeats a vertex that no packet has stored");
            }
            const MobyMesh::Vertex copy = mesh.vertices[*cached];
            mesh.vertices.push_back(copy);
        }
    }

    void addTriangles(const ByteReader& list, const MobyUnpacks& unpacks, std::size_t firstVertex) {
        const ByteReader setups(unpacks.setups, "setups of a moby");
        std::vector<Corner> corners;
        std::int64_t extras = 0;
        for (std::uint8_t index : unpacks.indices.subspan(4)) {
            const bool draws = index != 0 && index < 0x80;
            if (index == 0) {
                index = extras == 0 ? unpacks.indices[2]
                                    : setups.read<std::uint8_t>(16 * (extras - 1) + 12, "an index");
                if (index == 0) {
                    corners.resize(std::max<std::size_t>(corners.size(), 3) - 3);
                    break;
                }
                const ByteReader setup =
                    setups.part(mobySetupSize * extras++, mobySetupSize, "setup of a moby");
                setup_ = {setup.read<std::int32_t>(32, "texture"),
                          setup.read<std::int32_t>(16, "s mode") != 0,
                          setup.read<std::int32_t>(20, "t mode") != 0};
            }
            const std::size_t vertex = firstVertex + (index & 0x7F) - 1;
            if ((index & 0x7F) == 0 || vertex >= mesh.vertices.size()) {
                list.failAt(0, fmt::format("an index refers to vertex {}, which the packet lacks",
                                           (index & 0x7F) - 1));
            }
            corners.push_back({static_cast<std::uint32_t>(vertex), draws, setup_});
        }
        for (std::size_t last = 2; last < corners.size(); ++last) {
            if (corners[last].draws) {
                std::vector<std::uint32_t>& drawn = mesh.corners[corners[last].setup];
                drawn.insert(drawn.end(),
                             {corners[last - 2].vertex, corners[last - 1].vertex, corners[last].vertex});
            }
        }
    }

    float scale_;
    /// By id, a place in the mesh's vertices.
    std::array<std::optional<std::size_t>, 512> cache_;
    MobyMesh::Setup setup_;
};

} // namespace

bool looksLikeMobyClass(ByteView header, std::uint64_t fileSize) {
    if (header.size() < mobyClassHeaderSize) {
        return false;
    }
    const auto isOffset = [&](std::size_t field) {
        const auto offset = loadUnchecked<std::uint32_t>(&header[field]);
        return offset == 0 || (offset % 16 == 0 && offset >= mobyClassHeaderSize && offset <= fileSize);
    };
    const auto isSize = [&](std::size_t field, float most) {
        const auto size = loadUnchecked<float>(&header[field]);
        return size > 1e-6F && size <= most;
    };
    const bool hasTable = loadUnchecked<std::uint32_t>(header.data()) != 0;
    // The packet table, collision, skeleton, and three more tables of the skeleton.
    return hasTable == (header[4] != 0) &&
           std::ranges::all_of(std::array{0x00, 0x10, 0x14, 0x18, 0x1C}, isOffset) &&
           isSize(0x24, maxClassScale) && isSize(0x3C, 1e6F);
}

MobyMesh readMobyClass(const ByteReader& blob) {
    const auto start = blob.read<std::int32_t>(0, "packet table");
    if (start == 0) {
        return {};
    }
    const auto scale = blob.read<float>(0x24, "the scale");
    if (!(std::abs(scale) <= maxClassScale)) {
        blob.failAt(0x24, fmt::format("the scale is {}", scale));
    }
    const ByteReader packets =
        blob.table(start, blob.read<std::uint8_t>(4, "packet count"), 16, "moby packets");
    MobyReader reader(scale);
    std::int64_t bytesLeft = blob.size();
    for (std::int64_t entry = 0; entry < packets.size(); entry += 16) {
        const ByteReader list =
            blob.table(packets.read<std::uint32_t>(entry, "VIF list"),
                       packets.read<std::uint16_t>(entry + 4, "its size"), 16, "VIF list of a moby");
        // Packets that share their bytes could make a small file fill the memory.
        if (bytesLeft -= list.size(); bytesLeft < 0) {
            packets.failAt(entry, "the packets claim more than the class has room for");
        }
        reader.addPacket(list, blob.table(packets.read<std::uint32_t>(entry + 8, "vertex table"),
                                          packets.read<std::uint8_t>(entry + 12, "its size"), 16,
                                          "vertex table of a moby"));
    }
    return std::move(reader.mesh);
}

} // namespace trestle::ratchet
