#include "formats/exchange/export_items.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "formats/exchange/conventions.h"
#include "formats/exchange/pictures.h"
#include "formats/exchange/welding.h"

#include <cctype>

namespace trestle::exchange {
namespace {

/// Empty if nothing lights the mesh.
std::vector<Color> vertexLight(const Mesh& mesh, const Node& node, float morph) {
    std::vector<Color> light = mesh.colors;
    if (node.colorTable && !mesh.colorIndices.empty()) {
        light.clear();
        for (const std::uint16_t index : mesh.colorIndices) {
            light.push_back((*node.colorTable)[index]);
        }
    } else if (node.palette && !mesh.paletteSlots.empty()) {
        const auto slot = [&](std::uint8_t number) { return (*node.palette)[number % node.palette->size()]; };
        light.clear();
        for (const PaletteSlots& slots : mesh.paletteSlots) {
            light.push_back(mix(slot(slots[0]), mix(slot(slots[1]), slot(slots[2]), 0.5F), morph));
            light.back().a = 255;
        }
    }
    if (node.color != Color{255, 255, 255}) {
        light.resize(mesh.positions.size(), {128, 128, 128});
        for (Color& color : light) {
            color = {std::uint8_t(color.r * node.color.r / 255), std::uint8_t(color.g * node.color.g / 255),
                     std::uint8_t(color.b * node.color.b / 255), color.a};
        }
    }
    return light;
}

} // namespace

std::string plainName(std::string_view name) {
    constexpr std::size_t lengthLimit = 120;
    std::string plain(name.substr(0, lengthLimit));
    std::ranges::replace_if(
        plain,
        [](unsigned char letter) { return (letter > 127 || std::isalnum(letter) == 0) && letter != '-'; },
        '_');
    return plain.empty() ? "unnamed" : plain;
}

std::string UniqueNames::take(std::string_view wanted) {
    const std::string plain = plainName(wanted);
    const int uses = uses_[lowerCase(plain)]++;
    return uses == 0 ? plain : fmt::format("{}.{}", plain, uses);
}

std::string ExportJob::companionStem() const {
    std::string exact = fileName;
    exact[exact.rfind('.')] = '_';
    // Two names in another script would otherwise share their textures' files.
    return plainName(exact) == exact ? exact
                                     : fmt::format("{}_{:08x}", plainName(exact), checksum(asBytes(exact)));
}

const Lod& lodOrLast(const Model& model, std::size_t lod) {
    return model.lods[std::min(lod, model.lods.size() - 1)];
}

Mesh bakedMesh(const Mesh& mesh, const Node& light, const Affine& transform, float morph, bool keepsMorph) {
    Mesh baked{.material = mesh.material, .indices = mesh.indices, .colors = vertexLight(mesh, light, morph)};
    const Matrix3 linear = transform.linear();
    const Matrix3 turnsNormals = linear.inverse().transpose();
    for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        baked.positions.emplace_back(transform * mesh.position(vertex, morph));
        if (!mesh.normals.empty()) {
            const Vector3 normal = (turnsNormals * mesh.normals[vertex]).normalized();
            baked.normals.push_back(normal.allFinite() && !normal.isZero() ? normal : Vector3::UnitY());
        }
        if (!mesh.uvs.empty()) {
            baked.uvs.push_back(mesh.uvs[vertex].allFinite() ? mesh.uvs[vertex] : Vector2::Zero());
        }
        if (keepsMorph) {
            baked.morphDeltas.emplace_back(
                mesh.morphDeltas.empty() ? Vector3::Zero() : Vector3(linear * mesh.morphDeltas[vertex]));
        }
    }
    if (linear.determinant() < 0) {
        for (std::size_t first = 0; first < baked.indices.size(); first += 3) {
            std::swap(baked.indices[first + 1], baked.indices[first + 2]);
        }
    }
    weld(baked);
    return baked;
}

std::size_t MaterialTable::numberOf(const Material& material, bool isSky) {
    const auto [number, isNew] = numbers_.try_emplace({material.name, material.texture.get(),
                                                       std::bit_cast<std::uint32_t>(material.color),
                                                       material.clampU, material.clampV, isSky},
                                                      entries_.size());
    if (isNew) {
        Entry& entry = entries_.emplace_back(Entry{
            names_.take(material.name) + clampSuffix(material.clampU, material.clampV), material, {}, isSky});
        if (material.texture && !material.texture->pixels.empty()) {
            entry.texture =
                textureNumbers_.try_emplace(material.texture.get(), textures_.size()).first->second;
            if (entry.texture == textures_.size()) {
                textures_.push_back(material.texture.get());
            }
        }
    }
    return number->second;
}

std::vector<std::pair<std::string, Bytes>> MaterialTable::textureFiles(const std::string& stem) const {
    std::vector<std::pair<std::string, Bytes>> files(textures_.size());
    parallelFor(files.size(), [&](std::size_t number) {
        files[number] = {fmt::format("{}_texture_{}.png", stem, number), encodePng(*textures_[number])};
    });
    return files;
}

} // namespace trestle::exchange
