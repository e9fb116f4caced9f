#include "formats/ratchet/import/class_materials.h"

#include "core/base/text.h"
#include "formats/ratchet/import/packed_class.h"

namespace trestle::ratchet {
namespace {

bool sameImage(const Material& first, const Material& second) {
    return first.color == second.color &&
           (first.texture == second.texture ||
            (first.texture && second.texture && first.texture->width == second.texture->width &&
             first.texture->pixels == second.texture->pixels));
}

TieMaterial modesOf(const Material& material) {
    return material.texture ? TieMaterial{material.clampU, material.clampV} : TieMaterial{};
}

SharedTexture textureFor(const Material& material, std::span<const SharedTexture> known,
                         std::vector<std::string>& warnings, int longestSide) {
    const Image image = imageOf(material);
    for (const SharedTexture& asset : known) {
        if (asset && showsImage(asset->plain(), image)) {
            return asset;
        }
    }
    SharedTexture encoded = encodeTexture(image, longestSide);
    if (const int side = encoded->texture().width; side < std::max(image.width, image.height)) {
        warnings.push_back(fmt::format("The texture {} was reduced from {} by {} pixels to {} by {}.",
                                       printable(image.name), image.width, image.height, side, side));
    }
    return encoded;
}

} // namespace

ClassMaterials chooseMaterials(const Model& model, std::span<const SharedTexture> known,
                               std::vector<std::string>& warnings, int longestSide) {
    ClassMaterials result;
    std::vector<const Material*> distinct;
    for (std::size_t lod = 0; lod < std::min(lodCount, model.lods.size()); ++lod) {
        for (const Mesh& mesh : model.lods[lod].meshes) {
            const auto alike = [&](const Material* other) {
                return modesOf(*other) == modesOf(mesh.material) && sameImage(*other, mesh.material);
            };
            const std::size_t place = std::ranges::find_if(distinct, alike) - distinct.begin();
            if (place == distinct.size() && !mesh.indices.empty()) {
                distinct.push_back(&mesh.material);
            }
            if (distinct.size() > maxClassMaterials) {
                fail("the model has more than the {} materials that a tie class can have; \"{}\" is the "
                     "first one over the limit",
                     maxClassMaterials, printable(mesh.material.name));
            }
            result.ofMeshes[lod].push_back(place);
        }
    }
    for (const Material* material : distinct) {
        result.materials.push_back(modesOf(*material));
        result.textures.push_back(textureFor(*material, known, warnings, longestSide));
    }
    return result;
}

} // namespace trestle::ratchet
