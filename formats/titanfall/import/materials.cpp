#include "formats/titanfall/import/materials.h"

#include "core/base/text.h"

#include <set>

namespace trestle::titanfall {
namespace {

/// The commonest among the headers, or else among the world's meshes. Tool textures come last.
std::optional<std::uint16_t> defaultTexture(const MapState& state) {
    const std::vector<Texture>& textures = state.textures();
    std::vector<std::tuple<bool, std::size_t, std::size_t>> votes;
    votes.reserve(textures.size());
    for (const Texture& texture : textures) {
        votes.emplace_back(!texture.name.empty() && !isToolTexture(texture.name), 0, 0);
    }
    for (const std::uint32_t key : state.keys()) {
        if (const std::size_t texture = state.header(key).data.record.texture; texture < votes.size()) {
            ++std::get<1>(votes[texture]);
        }
    }
    for (const MeshRecord& mesh : state.opened().meshes) {
        if (mesh.texture >= 0 && mesh.texture < std::ssize(votes) && !mesh.isSky()) {
            std::get<2>(votes[mesh.texture]) += mesh.triangles;
        }
    }
    return votes.empty() ? std::nullopt
                         : std::optional<std::uint16_t>(std::ranges::max_element(votes) - votes.begin());
}

std::uint16_t fallbackTexture(const MapState& state, Handle replaced) {
    if (replaced && state.header(replaced.key).data.record.texture < state.textures().size()) {
        return state.header(replaced.key).data.record.texture;
    }
    const std::optional<std::uint16_t> texture = defaultTexture(state);
    if (!texture) {
        fail("the map has no material, so the import must name one");
    }
    return *texture;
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
    offer(textureName(state.textures(), defaultTexture(state).value_or(0)));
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
        const std::optional<std::uint16_t> known = findTexture(state.textures(), asked);
        textures.assign(meshes.size(), known ? *known : state.addTexture(asked));
        if (!known) {
            warnings.push_back(fmt::format(
                "the material \"{}\" is new to this map: the game must have one of that name", asked));
        }
        return textures;
    }
    const std::uint16_t fallback = fallbackTexture(state, request.into);
    std::set<std::string> unknown;
    for (const Mesh& mesh : meshes) {
        const std::optional<std::uint16_t> own = findTexture(state.textures(), mesh.material.name);
        textures.push_back(own.value_or(fallback));
        if (!own) {
            unknown.insert(mesh.material.name);
        }
    }
    if (unknown.size() > 1) {
        warnings.push_back(fmt::format("{} materials of the model are not the map's, and all become \"{}\"",
                                       unknown.size(), textureName(state.textures(), fallback)));
    }
    return textures;
}

} // namespace trestle::titanfall
