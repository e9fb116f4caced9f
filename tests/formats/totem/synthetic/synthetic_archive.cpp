#include "tests/formats/totem/synthetic/synthetic_archive.h"

#include "formats/totem/codec/archive.h"
#include "formats/totem/codec/material.h"
#include "formats/totem/codec/names.h"
#include "formats/totem/codec/node.h"
#include "formats/totem/shape/enclosing.h"
#include "formats/totem/shape/grid.h"

namespace trestle::totem {
namespace {

Vector3 hillPoint(float column, float row) {
    return {4 * column, 3 * std::sin(0.37F * column) * std::cos(0.23F * row), 4 * row};
}

class HillBuilder {
public:
    explicit HillBuilder(int side) : side_(side) {
        for (int row = 0; row <= side; ++row) {
            for (int column = 0; column <= side; ++column) {
                surface.vertices.push_back(hillPoint(static_cast<float>(column), static_cast<float>(row)));
            }
        }
        surface.normals.assign(surface.vertices.size(), Vector3::Zero());
    }

    void addPatch(int column, int row, Id material) {
        const int first = row * (side_ + 1) + column;
        const std::array corners{first, first + 1, first + side_ + 2, first + side_ + 1};
        Patch patch{.texcoords = {Vector2(0, 0), Vector2(1, 0), Vector2(1, 1), Vector2(0, 1)},
                    .materialAnim = material};
        for (std::size_t i = 0; i < 4; ++i) {
            patch.normals[i] = static_cast<std::uint16_t>(corners[i]);
            patch.curves[i] = curveBetween(corners[i], corners[(i + 1) % 4]);
            patch.curveOrder |= surface.curves[patch.curves[i]].start != corners[i] ? 2U << i : 0;
        }
        surface.patches.push_back(patch);
    }

    Surface surface;

private:
    std::uint16_t handleBetween(int near, int far) {
        const Vector3 third = (2 * surface.vertices[near] + surface.vertices[far]) / 12;
        surface.vertices.push_back(hillPoint(third.x(), third.z()));
        return static_cast<std::uint16_t>(surface.vertices.size() - 1);
    }

    std::uint16_t curveBetween(int from, int to) {
        const auto [known, isNew] = curves_.try_emplace(std::minmax(from, to), surface.curves.size());
        if (isNew) {
            if ((hashName(std::to_string(known->second)) & 16) != 0) {
                std::swap(from, to);
            }
            surface.curves.push_back({static_cast<std::uint16_t>(from), static_cast<std::uint16_t>(to),
                                      handleBetween(from, to), handleBetween(to, from)});
        }
        return static_cast<std::uint16_t>(known->second);
    }

    int side_;
    std::map<std::pair<int, int>, std::size_t> curves_;
};

void addDerived(Surface& surface, int cells) {
    SurfaceTail tail{.zones = {0}, .hasGrid = 1, .grid = Grid{.counts = {cells, 1, cells}}};
    tail.grid->cells.resize(static_cast<std::size_t>(cells) * cells);
    std::vector<Box> boxes;
    Box whole;
    for (const Patch& patch : surface.patches) {
        const Rim rim = *rimOf(surface, patch);
        const Net net = netOf(rim, surface.vertices);
        tail.drawOrder.push_back(static_cast<std::uint32_t>(boxes.size()));
        refit(tail.bounds.emplace_back(), net);
        whole.extend(boxes.emplace_back(padded(boxOf(net))));
        for (std::size_t corner = 0; corner < 4; ++corner) {
            surface.normals[patch.normals[corner]] +=
                cornerNormal(rim, corner, surface.vertices).cast<float>();
        }
    }
    for (Vector3& normal : surface.normals) {
        normal.normalize();
    }
    rebuildGrid(*tail.grid, boxes);
    surface.header = {
        .sphere = {whole.center(), whole.sizes().norm() / 2}, .objectClass = surfaceClass, .flags = 0x188};
    setBox(surface.header.box, whole);
    surface.tail = std::move(tail);
}

Bytes stillAnimation(Id material) {
    Bytes payload(5 + 10 * 6);
    append<Id>(payload, material, gameCubeOrder);
    return payload;
}

} // namespace

Surface syntheticSurface(int side, std::span<const Id> materials) {
    HillBuilder builder(side);
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
            builder.addPatch(column, row, materials[(row / 8 + column / 8) % materials.size()]);
        }
    }
    addDerived(builder.surface, side / 4 + 1);
    return std::move(builder.surface);
}

Bytes syntheticArchive(int side) {
    Writer records(gameCubeOrder);
    std::uint32_t count = 0;
    const auto add = [&](Id type, const std::string& name, const Bytes& payload) {
        records(static_cast<std::uint32_t>(recordHeaderBytes + payload.size()), type, hashName(name),
                hashName(name));
        records.raw(payload);
        ++count;
        return hashName(name);
    };
    std::array<Id, 4> materials{};
    for (std::size_t i = 0; i < materials.size(); ++i) {
        const MaterialRecord material{.color = {0.3F + 0.1F * static_cast<float>(i), 0.7F, 0.3F, 1}};
        const Id id = add(materialType, fmt::format("MATERIAL{}", i), writeMaterial(material, gameCubeOrder));
        materials[i] = add(materialAnimType, fmt::format("ANIMATION{}", i), stillAnimation(id));
    }
    const Id hills =
        add(surfaceType, "HILLS", writeSurface(syntheticSurface(side, materials), gameCubeOrder));
    add(nodeType, "GROUND", writeNode({.resource = hills}, gameCubeOrder));

    Bytes file;
    append(file, asBytes("TotemTech Data v1.75"));
    padTo(file, sectorBytes);
    append<std::uint32_t>(file, count, gameCubeOrder);
    append(file, records.finish());
    padTo(file, sectorBytes);
    store<std::uint32_t>(file, chunkSizeOffset, static_cast<std::uint32_t>(file.size() - sectorBytes),
                         gameCubeOrder);
    return file;
}

} // namespace trestle::totem
