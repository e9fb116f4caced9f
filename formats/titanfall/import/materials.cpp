#include "formats/titanfall/import/materials.h"

#include "core/base/text.h"
#include "formats/titanfall/codec/contents.h"

#include <set>

namespace trestle::titanfall {
namespace {

/// For a map that has only sky and tool materials. Titanfall 2's lobby uses it.
constexpr std::string_view spareMaterial = "world/dev/dev_gray_512";

/// The commonest among the solid headers, or else among the world's meshes. Never a sky or tool material.
std::optional<std::uint16_t> defaultTexture(const MapState& state) {
    std::map<int, std::pair<std::size_t, std::size_t>> votes;
    for (int number = 0; const Texture& texture : state.textures()) {
        // Radiant's compiler writes "NULL" for faces with no material.
        if (!texture.name.empty() && plainName(texture.name) != "null" && !isSkyOrTool(texture)) {
            votes.try_emplace(number);
        }
        ++number;
    }
    for (const std::uint32_t key : state.keys()) {
        const Header& header = state.header(key);
        if (const auto vote = votes.find(header.data.record.texture);
            vote != votes.end() && isSolid(header.filing.contents.value_or(0))) {
            ++vote->second.first;
        }
    }
    for (const MeshRecord& mesh : state.opened().meshes) {
        if (mesh.isSky()) {
            votes.erase(mesh.texture);
        } else if (const auto vote = votes.find(mesh.texture); vote != votes.end()) {
            vote->second.second += mesh.triangles;
        }
    }
    const auto best = std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; });
    return best == votes.end() ? std::nullopt : std::optional<std::uint16_t>(best->first);
}

std::uint16_t findOrAddTexture(MapState& state, std::string_view name, std::vector<std::string>& warnings) {
    if (const std::optional<std::uint16_t> known = findTexture(state.textures(), name)) {
        return *known;
    }
    warnings.push_back(fmt::format(
        "the material \"{}\" is new to this map: the game must have a material with that name", name));
    return state.addTexture(name);
}

std::uint16_t fallbackTexture(MapState& state, Handle replaced, std::vector<std::string>& warnings) {
    if (replaced && state.header(replaced.key).data.record.texture < state.textures().size()) {
        return state.header(replaced.key).data.record.texture;
    }
    const std::optional<std::uint16_t> texture = defaultTexture(state);
    return texture ? *texture : findOrAddTexture(state, spareMaterial, warnings);
}

} // namespace

std::vector<std::string> materialChoices(const MapState& state) {
    std::vector<std::string> names;
    std::set<std::string> seen{""};
    const auto offer = [&](const std::string& name) {
        if (seen.insert(plainName(name)).second) {
            names.push_back(name);
        }
    };
    const std::optional<std::uint16_t> usual = defaultTexture(state);
    offer(usual ? textureName(state.textures(), *usual) : std::string(spareMaterial));
    for (const Texture& texture : state.textures()) {
        offer(texture.name);
    }
    return names;
}

std::vector<std::uint16_t> chooseTextures(MapState& state, const ImportRequest& request,
                                          std::vector<std::string>& warnings) {
    const std::vector<Mesh>& meshes = request.model->lods.front().meshes;
    std::vector<std::uint16_t> textures;
    if (const std::string_view asked = trimmed(request.material); !asked.empty()) {
        textures.assign(meshes.size(), findOrAddTexture(state, asked, warnings));
        return textures;
    }
    std::optional<std::uint16_t> fallback;
    std::set<std::string> unknown;
    for (const Mesh& mesh : meshes) {
        if (const std::optional<std::uint16_t> own = findTexture(state.textures(), mesh.material.name)) {
            textures.push_back(*own);
            continue;
        }
        // A name without a folder, such as Blender's "Material.001", is not one of the game's.
        if (request.keepsParts && plainName(mesh.material.name).find('/') != std::string::npos) {
            textures.push_back(findOrAddTexture(state, mesh.material.name, warnings));
            continue;
        }
        if (!fallback) {
            fallback = fallbackTexture(state, request.into, warnings);
        }
        textures.push_back(*fallback);
        unknown.insert(mesh.material.name);
    }
    if (fallback && unknown.size() > 1) {
        warnings.push_back(fmt::format("{} materials of the model are not in the map, and all become \"{}\"",
                                       unknown.size(), textureName(state.textures(), *fallback)));
    }
    return textures;
}

} // namespace trestle::titanfall
