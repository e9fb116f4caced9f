#include "formats/ratchet/codec/shrub_class.h"

#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/codec/range.h"
#include "formats/ratchet/codec/vif.h"

#include <map>

namespace trestle::ratchet {
namespace {

/// Adds a packet's vertices to the mesh, and gives the place of each by its GS slot.
std::map<std::int64_t, std::uint32_t> addShrubVertices(StripMesh& mesh, const VifMemory& memory,
                                                       const ByteReader& list, float scale) {
    const std::int64_t count = memory[0][2];
    const std::int64_t start = memory[0][3];
    std::map<std::int64_t, std::uint32_t> vertexInSlot;
    for (std::int64_t vertex = 0; vertex < count; ++vertex) {
        const VifMemory::Quad& place = memory[start + vertex];
        const VifMemory::Quad& look = memory[start + count + vertex];
        if ((look[3] & 0x7FFF) >= shrubNormalCount) {
            list.failAt(0, fmt::format("a vertex refers to normal {}, but there are only {}",
                                       look[3] & 0x7FFF, shrubNormalCount));
        }
        vertexInSlot[place[3]] = static_cast<std::uint32_t>(mesh.vertices.size());
        mesh.vertices.push_back({Eigen::Vector3i(place.data()).cast<float>() * (scale / 1024),
                                 Eigen::Vector2i(look.data()).cast<float>() / 4096,
                                 static_cast<std::uint8_t>(look[3])});
    }
    return vertexInSlot;
}

/// `texture` is that of the last setup so far, which may be in an earlier packet.
void addShrubPacket(StripMesh& mesh, const ByteReader& list, float scale, std::int32_t& texture) {
    constexpr std::int32_t triangleListType = 3;
    VifMemory memory(list);
    memory.play(list);
    const std::int64_t stripCount = memory[0][1];
    std::map<std::int64_t, std::int32_t> textureFromSlot{{INT64_MIN, texture}};
    for (std::int64_t setup = 0; setup < memory[0][0]; ++setup) {
        const std::int64_t address = 1 + stripCount + 4 * setup;
        textureFromSlot[memory[address][3]] = memory[address + 3][0];
    }
    const std::map<std::int64_t, std::uint32_t> vertexInSlot = addShrubVertices(mesh, memory, list, scale);
    std::int64_t cornersLeft = VifMemory::quadCount;
    for (std::int64_t number = 0; number < stripCount; ++number) {
        const VifMemory::Quad& tag = memory[1 + number];
        const Strip& strip =
            mesh.strips.emplace_back(Strip{.texture = std::prev(textureFromSlot.upper_bound(tag[3]))->second,
                                           .plainList = (tag[1] >> 15 & 7) == triangleListType,
                                           .first = static_cast<std::uint32_t>(mesh.corners.size()),
                                           .count = static_cast<std::uint32_t>(tag[0] & 0x7FFF)});
        for (std::int64_t corner = 0; corner < strip.count; ++corner) {
            const std::int64_t slot = std::int64_t{tag[3]} + 1 + 3 * corner;
            const auto found = vertexInSlot.find(slot);
            if (found == vertexInSlot.end() || --cornersLeft < 0) {
                list.failAt(0, fmt::format("a strip reads GS slot {}, which holds no vertex for it", slot));
            }
            mesh.corners.push_back(found->second);
        }
    }
    texture = textureFromSlot.rbegin()->second;
}

} // namespace

StripMesh readShrubClass(const ByteReader& blob) {
    const auto scale = blob.read<float>(0x20, "the scale");
    if (!(std::abs(scale) <= maxClassScale)) {
        blob.failAt(0x20, fmt::format("the scale is {}", scale));
    }
    StripMesh mesh;
    const ByteReader normals =
        blob.table(blob.read<std::int32_t>(0x2C, "normals"), shrubNormalCount, 8, "shrub normals");
    for (std::int64_t offset = 0; offset < normals.size(); offset += 8) {
        const auto half = [&](std::int64_t axis) {
            return static_cast<float>(normals.read<std::int16_t>(offset + 2 * axis, "a normal"));
        };
        mesh.normals.emplace_back(Vector3(half(0), half(1), half(2)) / 32768);
    }
    const ByteReader packets =
        blob.table(0x40, blob.read<std::int16_t>(0x28, "packet count"), 8, "shrub packets");
    std::int32_t texture = -1;
    std::int64_t bytesLeft = blob.size();
    for (std::int64_t offset = 0; offset < packets.size(); offset += 8) {
        const Range range = readRange(packets, offset, "a packet");
        const ByteReader list = blob.part(range.start, range.size, "VIF list of a shrub");
        bytesLeft -= list.size();
        addShrubPacket(mesh, list, scale, texture);
        // A real vertex takes 16 bytes, and a real strip as many.
        if (bytesLeft < 0 ||
            std::ssize(mesh.vertices) + std::ssize(mesh.strips) + std::ssize(mesh.corners) > blob.size()) {
            packets.failAt(offset, "the packets claim more than the class has room for");
        }
    }
    return mesh;
}

} // namespace trestle::ratchet
