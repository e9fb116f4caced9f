#include "formats/ratchet/codec/sky.h"

#include "formats/ratchet/codec/limits.h"

namespace trestle::ratchet {
namespace {

std::vector<Texture> readSkyTextures(const ByteReader& block) {
    const ByteReader records =
        block.table(block.read<std::int32_t>(0x10, "texture records"),
                    block.read<std::int16_t>(0x0C, "texture count"), 16, "sky textures");
    const std::int64_t data = block.read<std::int32_t>(0x14, "texture data");
    std::vector<Texture> textures;
    std::int64_t bytesLeft = 2 * block.size();
    for (std::int64_t offset = 0; offset < records.size() && textures.size() < SkyCluster::noTexture;
         offset += 16) {
        const auto word = [&](std::int64_t field) {
            return records.read<std::int32_t>(offset + field, "a texture");
        };
        const int width = word(8);
        const int height = word(12);
        if (std::min(width, height) < 1 || std::max(width, height) > maxTextureSide) {
            records.failAt(offset + 8, fmt::format("a texture cannot be {} by {} pixels", width, height));
        }
        bytesLeft -= width * height;
        if (bytesLeft < 0) {
            records.failAt(offset, "the textures claim more pixels than the sky has room for");
        }
        textures.push_back({width, height, block.view(data + word(4), width * height, "a sky texture"),
                            readPalette(block.rest(data + word(0), "a sky palette"), 0)});
    }
    return textures;
}

SkyCluster readSkyCluster(const ByteReader& block, const ByteReader& header, std::size_t textureCount) {
    const auto half = [&](std::int64_t offset) { return header.read<std::int16_t>(offset, "a cluster"); };
    const ByteReader data = block.rest(header.read<std::int32_t>(0x10, "the data's offset"), "sky cluster");
    const ByteView vertices = data.table(half(0x18), half(0x14), 8, "sky vertices").bytes();
    const ByteView attributes = data.table(half(0x1A), half(0x14), 4, "sky attributes").bytes();
    const ByteView faces = data.table(half(0x1C), half(0x16), 4, "sky faces").bytes();
    SkyCluster cluster;
    for (std::size_t number = 0; number < vertices.size() / 8; ++number) {
        const auto field = [&](std::size_t place) {
            return loadUnchecked<std::int16_t>(&vertices[8 * number + 2 * place]);
        };
        SkyCluster::Vertex& vertex = cluster.vertices.emplace_back();
        vertex.position = Vector3(field(0), field(1), field(2)) / 1024;
        vertex.alpha = field(3);
        std::copy_n(&attributes[4 * number], 4, vertex.attribute.begin());
    }
    for (std::size_t offset = 0; offset < faces.size(); offset += 4) {
        const SkyCluster::Face face{{faces[offset], faces[offset + 1], faces[offset + 2]}, faces[offset + 3]};
        if (std::ranges::max(face.corners) >= cluster.vertices.size() ||
            (face.texture != SkyCluster::noTexture && face.texture >= textureCount)) {
            data.failAt(half(0x1C) + static_cast<std::int64_t>(offset),
                        "a face refers to a vertex or texture that does not exist");
        }
        cluster.faces.push_back(face);
    }
    return cluster;
}

} // namespace

Sky readSky(const ByteReader& block) {
    constexpr std::int64_t shellLimit = 8;
    constexpr std::int64_t clusterSize = 0x20;
    const std::int64_t shellCount = block.read<std::int16_t>(0x06, "shell count");
    if (shellCount < 0 || shellCount > shellLimit) {
        block.failAt(0x06, fmt::format("a sky has up to {} shells, not {}", shellLimit, shellCount));
    }
    Sky sky{.textures = readSkyTextures(block)};
    std::int64_t recordsLeft = std::min(block.size(), maxSkyRecords);
    for (std::int64_t number = 0; number < shellCount; ++number) {
        const std::int64_t start = block.read<std::int32_t>(0x20 + 4 * number, "a shell's offset");
        const ByteReader clusters = block.table(
            start + 0x10, block.read<std::int16_t>(start, "cluster count"), clusterSize, "sky clusters");
        std::vector<SkyCluster>& shell = sky.shells.emplace_back();
        for (std::int64_t offset = 0; offset < clusters.size(); offset += clusterSize) {
            shell.push_back(readSkyCluster(block, clusters.part(offset, clusterSize, "sky cluster"),
                                           sky.textures.size()));
            recordsLeft -= 1 + std::ssize(shell.back().vertices) + std::ssize(shell.back().faces);
            if (recordsLeft < 0) {
                clusters.failAt(offset, "the clusters claim more than a sky has room for");
            }
        }
    }
    return sky;
}

} // namespace trestle::ratchet
